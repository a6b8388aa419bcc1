# The tools come from the project's own environment, so they are the versions that `.ci/run` uses.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: ruff format
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: mypy
        language: system
        types: [python]
        pass_filenames: false
      - id: import-rules
        name: import rules
        entry: lint-imports
        language: system
        types: [python]
        pass_filenames: false
