"""The pages in the browser and their servers."""
