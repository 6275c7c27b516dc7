// Prints the types of the OpenAPI document on standard input. `make sdk` runs it, through sdk/generate.

import { json } from "node:stream/consumers";
import openapiTS, { astToString, STRING } from "openapi-typescript";
import ts from "typescript";

const dateOrString = ts.factory.createUnionTypeNode([ts.factory.createTypeReferenceNode("Date"), STRING]);
const types = await openapiTS(await json(process.stdin), {
  emptyObjectsUnknown: true,
  transform: (schema) => (schema.format === "date-time" ? dateOrString : undefined),
});
console.log(astToString(types));
