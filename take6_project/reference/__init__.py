"""The API's description of itself: the OpenAPI schema, and the pages made from it."""
