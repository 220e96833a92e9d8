"""The baseline for throughput: one constant FastAPI route, under the same uvicorn."""

import os

import uvicorn
from fastapi import FastAPI

app = FastAPI()


@app.get("/healthz")
async def constant() -> dict[str, str]:
    return {"result": "(1326)(57)"}


if __name__ == "__main__":
    uvicorn.run(app, port=int(os.environ["PORT"]), access_log=False, server_header=False)
