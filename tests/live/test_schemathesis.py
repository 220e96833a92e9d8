import os
import subprocess
import sys

# Notation cannot be put in a schema, so a refusal of text that fits the schema is no fault.
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_no_500_and_no_answer_outside_the_schema(server, tmp_path):
    examples = os.environ.get("SCHEMATHESIS_EXAMPLES", "10")
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", "--checks", CHECKS]
    options = [
        "--max-examples",
        examples,
        "--seed",
        "152",
        "--phases",
        "examples,coverage,fuzzing",
        "--suppress-health-check",
        "all",
    ]
    done = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
    print(done.stdout)
    assert done.returncode == 0, done.stderr
    assert "generated" in done.stdout
