"""The views, as ES modules with their CSS and strings, and the page that shows them."""
