import { useMutation } from "@tanstack/react-query";
import { Check, KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { answer, api, baseUrl } from "../api/client";
import { useSession, useWorkspace } from "../api/workspace";
import { remember } from "../memories/remember";
import { Found } from "../search/Found";
import { searchAgain } from "../search/searching";
import { Button, Page, Switcher } from "../ui/basics";
import { Code } from "../ui/Code";
import { Form } from "../ui/Form";
import { Input } from "../ui/fields";
import { Notice } from "../ui/states";
import { toast, toastError } from "../ui/toasts";
import { LANGUAGES, type Language, snippet } from "./snippets";

const EXAMPLE = { memory: "Ada prefers aisle seats on long flights", question: "Where does Ada like to sit?" };

const SETUP: Record<Language, ReactNode> = {
  curl: "Paste it into a terminal.",
  python: (
    <>
      First, from the repository: <code>pip install ./sdk/python</code>
    </>
  ),
  typescript: (
    <>
      First install the package in the repository's <code>sdk/typescript</code>.
    </>
  ),
  mcp: "Add it to your MCP client's settings. The agent gets tools to remember and recall.",
};

export function StartPage() {
  const { isAdmin } = useSession();
  const stored = useWorkspace().data?.usage.stored_memories;
  const [asked, setAsked] = useState<string>();
  const [language, setLanguage] = useState<Language>("curl");
  const key = useMutation({
    mutationFn: () => answer(api.POST("/v1/keys", { body: { name: "Quick start" } })),
    onError: toastError,
  });
  return (
    <Page title="Get started" lede="Three steps, from an empty workspace to an agent that remembers.">
      <ol className="steps">
        <Step number={1} title="Add a memory" done={Boolean(stored)}>
          <div className="inline">
            <Form
              submit="Remember"
              send={({ text }, approval_id) => remember({ content: text("content"), approval_id })}
              onDone={toast}
            >
              <Input label="Something worth remembering" name="content" defaultValue={EXAMPLE.memory} required />
            </Form>
          </div>
        </Step>
        <Step number={2} title="Find it" done={Boolean(stored && asked)}>
          <div className="inline">
            <Form
              submit="Search"
              send={async ({ text }) => text("query")}
              onDone={(question) => (question === asked ? searchAgain() : setAsked(question))}
            >
              <Input label="A question, in other words" name="query" defaultValue={EXAMPLE.question} required />
            </Form>
          </div>
          {asked && <Found query={asked} k={3} />}
        </Step>
        <Step number={3} title="Do the same from your code" done={key.isSuccess}>
          <div className="row between">
            <Switcher label="Language" value={language} options={LANGUAGES} onChange={setLanguage} />
            {isAdmin && !key.data && (
              <Button icon={KeyRound} busy={key.isPending} onClick={() => key.mutate()}>
                Fill in a new key
              </Button>
            )}
          </div>
          {key.data && (
            <Notice tone="warn">The snippet now holds a real key. It is shown only until you leave this page.</Notice>
          )}
          <Code label={`${LANGUAGES[language]} snippet`}>
            {snippet(language, baseUrl, key.data?.key ?? "YOUR_API_KEY", asked ?? EXAMPLE.question)}
          </Code>
          <small>{SETUP[language]}</small>
        </Step>
      </ol>
    </Page>
  );
}

function Step({
  number,
  title,
  done,
  children,
}: {
  number: number;
  title: string;
  done: boolean;
  children: ReactNode;
}) {
  return (
    <li>
      <span className={done ? "step done" : "step"}>{done ? <Check role="img" aria-label="Done" /> : number}</span>
      <div className="card stack">
        <h2>{title}</h2>
        {children}
      </div>
    </li>
  );
}
