import { useQuery } from "@tanstack/react-query";
import { Eraser } from "lucide-react";
import { answer, api } from "../api/client";
import { queries } from "../api/queries";
import { Open, useAddress } from "../ui/address";
import { FormDialog } from "../ui/Dialog";
import { Input, NamespaceSelect } from "../ui/fields";
import { counted } from "../ui/format";
import { Loaded, Notice } from "../ui/states";

export function EraseScope() {
  const [address] = useAddress();
  return (
    <FormDialog
      title="Erase an end user"
      button={{ icon: Eraser, children: "Erase a scope" }}
      submit="Erase for good"
      danger
      send={({ optional, text }, approval_id) =>
        answer(
          api.POST("/v1/erasures", { body: { namespace: optional("namespace"), scope: text("scope"), approval_id } }),
        )
      }
      afterwards={({ id }) => <Progress id={id} />}
    >
      <p>Erases every memory in one scope, with its old versions and any that were forgotten. It cannot be undone.</p>
      <div className="columns">
        <NamespaceSelect any="All" defaultValue={address.namespace} />
        <Input label="Scope" name="scope" required defaultValue={address.scope} />
      </div>
    </FormDialog>
  );
}

function Progress({ id }: { id: string }) {
  const erasure = useQuery({
    queryKey: ["erasure", id],
    async queryFn() {
      const erasure = await answer(api.GET("/v1/erasures/{erasure_id}", { params: { path: { erasure_id: id } } }));
      if (erasure.receipt_id)
        void queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "erasure" });
      return erasure;
    },
    refetchInterval: ({ state }) => !state.data?.receipt_id && 1000,
  });
  return (
    <Loaded query={erasure}>
      {({ erased, receipt_id }) =>
        receipt_id ? (
          <Notice tone="good" action={<Open receipt={receipt_id}>See the receipt</Open>}>
            Erased {counted(erased, "memory", "memories")}.
          </Notice>
        ) : (
          <Notice>Erasing: {counted(erased, "memory", "memories")} so far. It goes on if you close this.</Notice>
        )
      }
    </Loaded>
  );
}
