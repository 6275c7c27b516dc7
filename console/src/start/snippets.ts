export const LANGUAGES = { curl: "curl", python: "Python", typescript: "TypeScript", mcp: "MCP" };

export type Language = keyof typeof LANGUAGES;

const inShell = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** JSON's strings are also Python's and TypeScript's, so a person's question stays text in each. */
export function snippet(language: Language, url: string, key: string, query: string): string {
  const quoted = JSON.stringify;
  switch (language) {
    case "curl":
      return `curl ${inShell(`${url}/v1/memories/search`)} \\
  -H ${inShell(`Authorization: Bearer ${key}`)} \\
  -d ${inShell(quoted({ query }))}`;
    case "python":
      return `from counterfoil_client import Counterfoil

memory = Counterfoil(${quoted(url)}, ${quoted(key)})
for hit in memory.search(${quoted(query)}).hits:
    print(hit.score, hit.content)`;
    case "typescript":
      return `import { Counterfoil } from "counterfoil-client";

const memory = new Counterfoil({ url: ${quoted(url)}, apiKey: ${quoted(key)} });
const { hits } = await memory.search(${quoted(query)});
for (const hit of hits) console.log(hit.score, hit.content);`;
    case "mcp":
      return mcpSettings(url, key);
  }
}

export function mcpSettings(url: string, key: string): string {
  const counterfoil = { type: "http", url: `${url}/mcp`, headers: { Authorization: `Bearer ${key}` } };
  return JSON.stringify({ mcpServers: { counterfoil } }, null, 2);
}
