import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { HashRouter } from "react-router";
import { queries } from "./api/queries";
import { Gate } from "./shell/Gate";
import { applyTheme, savedTheme } from "./shell/theme";
import "./styles/index.css";

applyTheme(savedTheme());

createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <HashRouter>
      <Gate />
    </HashRouter>
  </QueryClientProvider>,
);
