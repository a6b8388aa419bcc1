"""The Streamlit dashboard: pages, which draw snapshots and send commands, and their kit and server. Internal."""
