import { Search } from "lucide-react";
import { useAddress } from "../ui/address";
import { Button, Page } from "../ui/basics";
import { addressed, chosen, Filters } from "../ui/Filters";
import { Input, NamespaceSelect, Select } from "../ui/fields";
import { Empty } from "../ui/states";
import { ContextPack } from "./ContextPack";
import { Found } from "./Found";
import { ModelAdvice } from "./ModelAdvice";

const COUNTS = ["5", "10", "25", "50"].map((count) => [count, count] as const);

export function SearchPage() {
  const [{ q, namespace, scope, k = "10", tokens }] = useAddress();
  return (
    <Page title="Search" lede="Ask as an agent would. See why each memory was found, and what a model would be given.">
      <ModelAdvice />
      <Filters className="card stack">
        <div className="ask">
          <Search />
          <input
            aria-label="Question"
            type="search"
            placeholder="Ask a question"
            autoComplete="off"
            // biome-ignore lint/a11y/noAutofocus: the page is this box
            autoFocus
            required
            {...addressed("q", q)}
          />
          <Button type="submit" look="primary">
            Search
          </Button>
        </div>
        <div className="filters even">
          <NamespaceSelect any="All" {...chosen(namespace)} />
          <Input label="Scope" placeholder="Any" {...addressed("scope", scope)} />
          <Select label="Most hits" name="k" options={COUNTS} {...chosen(k)} />
          <Input label="Token budget" type="number" min={1} placeholder="1500" {...addressed("tokens", tokens)} />
        </div>
      </Filters>
      {q ? (
        <div className="results">
          <section className="stack" aria-label="Hits">
            <Found query={q} namespace={namespace} scope={scope} k={Number(k)} />
          </section>
          <ContextPack
            query={q}
            namespace={namespace}
            scope={scope}
            max_items={Number(k)}
            max_tokens={tokens ? Number(tokens) : undefined}
          />
        </div>
      ) : (
        <Empty icon={Search} title="Ask in your own words">
          Search weighs words, meaning, dates and who spoke, so “what did Ada decide last week?” works.
        </Empty>
      )}
    </Page>
  );
}
