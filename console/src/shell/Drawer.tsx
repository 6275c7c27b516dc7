import type { ComponentProps } from "react";
import { PauseSwitch } from "../control/Pause";
import { Modal } from "../ui/Modal";

/** A drawer covers the top bar, so it brings the pause switch along. */
export function Drawer(props: Omit<ComponentProps<typeof Modal>, "drawer" | "tools">) {
  return <Modal drawer tools={<PauseSwitch />} {...props} />;
}
