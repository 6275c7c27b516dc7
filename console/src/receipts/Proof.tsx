import { useQuery } from "@tanstack/react-query";
import { Check, Download, X } from "lucide-react";
import { type ReceiptBundle, type Step, verifyBundle } from "../../../sdk/typescript/src/receipts/index.ts";
import { answer, api, type Schemas } from "../api/client";
import { Button } from "../ui/basics";
import { Code } from "../ui/Code";
import { downloadJson } from "../ui/download";
import { pretty, shortId } from "../ui/format";
import { Loaded, Notice } from "../ui/states";

type Receipt = Schemas["ReceiptView"];

const STEPS: Record<Step["name"], string> = {
  receipt_hash: "Hash the receipt",
  checkpoint_signature: "Check the checkpoint's signature",
  checkpoint_origin: "Check whose log it is",
  inclusion: "Follow the proof to the signed root",
  opening: "Check the text",
};

async function prove(receipt: Receipt) {
  const [served, { verifier_key }] = await Promise.all([
    answer(api.GET("/v1/receipts/{receipt_id}/bundle", { params: { path: { receipt_id: receipt.id } } })),
    answer(api.GET("/v1/log")),
  ]);
  // What is checked is the very body that is on screen.
  const bundle: ReceiptBundle = { ...served, receipt: receipt.body };
  return { bundle, verifier_key, verdict: isSecureContext ? await verifyBundle(bundle, verifier_key) : undefined };
}

export function Proof({ of }: { of: Receipt }) {
  const proof = useQuery({ queryKey: ["proof", of.id], queryFn: () => prove(of) });
  const filename = `receipt-${shortId(of.id)}.json`;
  return (
    <Loaded query={proof}>
      {({ bundle, verifier_key, verdict }) => (
        <>
          <div className="row between">
            <h3>{verdict ? "Checked in this browser" : "Proof"}</h3>
            {verdict && (
              <strong role="status" className={verdict.verified ? "stamp good" : "stamp bad"}>
                {verdict.verified ? "Verified" : "Not valid"}
              </strong>
            )}
          </div>
          {!verdict && (
            <Notice tone="warn">
              A browser checks signatures only over https or on localhost. Use the command below.
            </Notice>
          )}
          <ol className="checks">
            {verdict?.steps.map(({ name, ok, detail }) => (
              <li key={name} className={ok ? "good" : "bad"}>
                {ok ? <Check role="img" aria-label="Passed" /> : <X role="img" aria-label="Failed" />}
                <div>
                  <strong>{STEPS[name]}</strong>
                  <small>{detail}</small>
                </div>
              </li>
            ))}
          </ol>
          <div className="row between">
            <h3>Check it without this server</h3>
            <Button icon={Download} onClick={() => downloadJson(filename, [pretty(bundle)])}>
              Download bundle
            </Button>
          </div>
          <Code label="Command">{`counterfoil verify ${filename} --key '${verifier_key}'`}</Code>
        </>
      )}
    </Loaded>
  );
}
