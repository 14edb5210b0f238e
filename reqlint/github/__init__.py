"""What the GitHub Action does. Only `client` and the modules that post need PyGithub."""
