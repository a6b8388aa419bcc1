"""One module a page. Each turns a `View` into HTML, and taps into calls on the game night."""
