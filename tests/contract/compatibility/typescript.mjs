// Prints the interface of the declaration file that is named, in the form that breaks.py reads.
import { createRequire } from "node:module";

const [compiler, entry] = process.argv.slice(2);
const ts = createRequire(import.meta.url)(compiler);
const program = ts.createProgram([entry], { strict: true, target: ts.ScriptTarget.ES2022, types: [] });
const checker = program.getTypeChecker();
const found = {};

const namesOf = (type) => checker.getPropertiesOfType(type.getNonNullableType()).map((each) => each.name);
const isOurs = (symbol) => !program.isSourceFileDefaultLibrary(symbol.declarations[0].getSourceFile());
const isHidden = (symbol) =>
  symbol.name.startsWith("#") ||
  ts.getCombinedModifierFlags(symbol.declarations[0]) & ts.ModifierFlags.NonPublicAccessibilityModifier;

function typesOf(type) {
  if (type.isUnion()) return [...new Set(type.types.flatMap(typesOf))].sort();
  if (type.isStringLiteral()) return [`string=${type.value}`];
  if (type.isIntersection()) return ["object"];
  const isContainer = /^(Promise|AsyncGenerator|Array|ReadonlyArray)$/.test(type.symbol?.name);
  if (isContainer) return typesOf(checker.getTypeArguments(type)[0]).map((each) => `${type.symbol.name} of ${each}`);
  return [type.symbol?.name === "__type" && !type.aliasSymbol ? "object" : checker.typeToString(type)];
}

function describeCall(name, signature) {
  found[name] = { gives: typesOf(signature.getReturnType()) };
  signature.parameters.forEach((parameter, place) => {
    const type = checker.getTypeOfSymbol(parameter);
    const isRest = Boolean(parameter.valueDeclaration.dotDotDotToken);
    const required = !isRest && !checker.isOptionalParameter(parameter.valueDeclaration);
    const isObject = type.getNonNullableType().flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection);
    const isOptions = isObject && !required && !isRest;
    found[`${name} > argument ${place + 1}`] = isOptions
      ? { keywords: namesOf(type).sort() }
      : { accepts: typesOf(type), required };
  });
}

function describe(name, exported) {
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  if (symbol.flags & ts.SymbolFlags.ValueModule) {
    // These follow openapi.yaml, whose check covers their fields.
    for (const each of checker.getExportsOfModule(symbol)) found[`${name}.${each.name}`] = {};
    return;
  }
  const type = checker.getTypeOfSymbol(symbol);
  const [signature] = [...type.getCallSignatures(), ...type.getConstructSignatures()];
  if (signature) describeCall(name, signature);
  else found[name] = symbol.flags & ts.SymbolFlags.Type ? {} : { type: typesOf(type) };
  if (symbol.flags & ts.SymbolFlags.Type) {
    const members = checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(symbol));
    for (const each of members.filter((each) => isOurs(each) && !isHidden(each))) describe(`${name}.${each.name}`, each);
  }
}

const root = checker.getSymbolAtLocation(program.getSourceFile(entry));
for (const each of checker.getExportsOfModule(root)) describe(each.name, each);
console.log(JSON.stringify(found));
