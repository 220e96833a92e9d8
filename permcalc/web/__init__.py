"""HTTP. Jobs and pages import no FastAPI, so that a worker process starts quickly and stays small."""
