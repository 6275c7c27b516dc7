export type Theme = "light" | "dark";

const SAVED_AS = "counterfoil-theme";

export const savedTheme = () => localStorage.getItem(SAVED_AS) as Theme | null;

export const systemTheme = (): Theme => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

export function applyTheme(theme: Theme | null) {
  document.documentElement.style.colorScheme = theme ?? "";
}

/** Choosing the system's theme goes back to following the system. */
export function chooseTheme(theme: Theme) {
  if (theme === systemTheme()) localStorage.removeItem(SAVED_AS);
  else localStorage.setItem(SAVED_AS, theme);
  applyTheme(savedTheme());
}
