"""The Streamlit dashboard: pages with no game logic and, apart from them, their server. Internal."""
