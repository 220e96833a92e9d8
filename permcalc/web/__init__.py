"""HTTP. Only app, routes, guard, pool and server load FastAPI; a worker process needs none of them."""
