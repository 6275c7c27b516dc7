import type { ComponentProps } from "react";
import { PauseSwitch } from "../control/Pause";
import { Dialog } from "../ui/Dialog";

/** A drawer covers the top bar, so it brings the pause switch along. */
export function Drawer(props: Omit<ComponentProps<typeof Dialog>, "drawer" | "tools">) {
  return <Dialog drawer tools={<PauseSwitch />} {...props} />;
}
