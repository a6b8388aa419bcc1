"""The dashboard, for `streamlit run streamlit_app.py`. The `dos-companion` command opens the same one."""

import streamlit as st

from companion.dashboard.server.launch import MIDDLEWARE, lifespan
from companion.dashboard.server.routes import ROUTES
from companion.dashboard.shell import show_page

# Streamlit finds the app by reading this file, so the call must stand here as it is.
app = st.App(show_page, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan)
