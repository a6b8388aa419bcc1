"""What serves the pages: routes, links, start and stop."""
