"""validate.py SCHEMA FILE...: prints how the TOML files break the JSON Schema."""

import json
import pathlib
import sys

import tomllib
from jsonschema import Draft7Validator

schema = json.loads(pathlib.Path(sys.argv[1]).read_text())
Draft7Validator.check_schema(schema)
faults = [
    f"{file}: {error.message}"
    for file in sys.argv[2:]
    for error in Draft7Validator(schema).iter_errors(tomllib.loads(pathlib.Path(file).read_text()))
]
print("\n".join(faults))
sys.exit(1 if faults else 0)
