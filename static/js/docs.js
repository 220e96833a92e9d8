SwaggerUIBundle({
  url: document.getElementById("swagger-ui").dataset.schema,
  dom_id: "#swagger-ui",
  // The default validator is on another host.
  validatorUrl: null,
  defaultModelsExpandDepth: -1,
  syntaxHighlight: false,
  tryItOutEnabled: true,
});
