SwaggerUIBundle({
  url: document.getElementById("reference").dataset.schema,
  dom_id: "#reference",
  deepLinking: true,
  displayOperationId: true,
  // The default would send the schema's address to a service on the internet.
  validatorUrl: null,
});
