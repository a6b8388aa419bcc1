"""Streamlit's settings. An installed program has no `.streamlit/config.toml`, which repeats these."""

SETTINGS = {
    "browser.gatherUsageStats": False,
    # Without this, Streamlit may ask outside services for the computer's address.
    "browser.serverAddress": "127.0.0.1",
    "client.toolbarMode": "minimal",
    "client.showErrorDetails": "none",
    "logger.hideWelcomeMessage": True,
    # The page is drawn twice a second, and collecting garbage each time would cost more than drawing it.
    "runner.postScriptGC": False,
    # One run at a time in each tab, so that its taps are answered in order.
    "runner.fastReruns": False,
    "server.address": "127.0.0.1",
    # A phone that is locked, or taking a photo, comes back to what it was doing.
    "server.disconnectedSessionTTL": 3600,
    "server.headless": True,
    "server.fileWatcherType": "none",
    "theme.base": "dark",
    "theme.backgroundColor": "#10243a",
    "theme.secondaryBackgroundColor": "#1b3756",
    "theme.textColor": "#f6f8fb",
    "theme.baseRadius": "12px",
    "theme.primaryColor": "#ffd23f",
}
