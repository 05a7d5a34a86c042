"""The page on which a designer draws a chart. It shows what the workshop finds, and works nothing out itself."""
