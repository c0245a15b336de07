"""The web server, Streamlit and the command: all that imports Streamlit or Starlette."""
