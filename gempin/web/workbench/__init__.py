"""The page on which a designer draws a chart. It shows what `analysis` finds, and works nothing out itself."""
