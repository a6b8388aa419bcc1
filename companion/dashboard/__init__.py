"""The Streamlit dashboard: pages with no game logic, routes, links, start and stop. Internal."""
