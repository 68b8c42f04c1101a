"""check_schema.py SCHEMA CONFIG...: the schema accepts these configurations, and refuses some wrong ones."""
import json
import sys
from pathlib import Path

import jsonschema
import yaml

WRONG = ["ronuds: 3", "threshold: 0.05", "suites: [{name: a}]", "method: apart", "budget: 10"]


def main(schema_path: str, *config_paths: str) -> None:
    schema = json.loads(Path(schema_path).read_text())
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    for path in config_paths:
        validator.validate(yaml.safe_load(Path(path).read_text()))
    if accepted := [text for text in WRONG if validator.is_valid(yaml.safe_load(text))]:
        sys.exit(f"the schema accepts {accepted}")


if __name__ == "__main__":
    main(*sys.argv[1:])
