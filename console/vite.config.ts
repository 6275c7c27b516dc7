import { defineConfig } from "vite";

export default defineConfig(({ command }) => ({
  // Relative, so that the console works under a gateway's stage prefix.
  base: command === "build" ? "./" : "/console/",
  build: {
    outDir: "../shared/counterfoil/console_files",
    emptyOutDir: true,
    assetsDir: "",
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    license: { fileName: "licenses.txt" },
    rolldownOptions: {
      // Libraries change seldom, so browsers and git keep their file across most builds.
      output: { codeSplitting: { groups: [{ name: "libraries", test: /node_modules\/(?!lucide)/ }] } },
      checks: { moduleLevelDirective: false },
    },
  },
  server: { proxy: { "/v1": process.env.COUNTERFOIL_URL ?? "http://127.0.0.1:8787" } },
}));
