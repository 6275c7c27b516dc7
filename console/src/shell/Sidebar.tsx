import { useMutation } from "@tanstack/react-query";
import { LogOut, SunMoon } from "lucide-react";
import { NavLink } from "react-router";
import { useSession } from "../api/workspace";
import { PendingCount } from "../approvals/PendingCount";
import { Button } from "../ui/basics";
import { sentence } from "../ui/format";
import { toastError } from "../ui/toasts";
import { Brand } from "./Brand";
import { SECTIONS } from "./pages";
import { signOut } from "./session";
import { chooseTheme, savedTheme, systemTheme } from "./theme";

export function Sidebar({ onLeave }: { onLeave?: () => void }) {
  const session = useSession();
  const leave = useMutation({ mutationFn: signOut, onError: toastError });
  const switchTheme = () => chooseTheme((savedTheme() ?? systemTheme()) === "dark" ? "light" : "dark");
  return (
    <>
      <Brand />
      <nav aria-label="Pages">
        {Object.entries(SECTIONS).map(([section, pages]) => (
          <div key={section}>
            <p className="eyebrow">{section}</p>
            {pages
              .filter(({ needs }) => !needs || session[needs])
              .map(({ path, label, icon: Icon }) => (
                <NavLink key={path} to={path} onClick={onLeave}>
                  <Icon />
                  {label}
                  {path === "/approvals" && <PendingCount />}
                </NavLink>
              ))}
          </div>
        ))}
      </nav>
      <div className="me">
        <div>
          <span title={session.email}>{session.email}</span>
          <small>{sentence(session.role)}</small>
        </div>
        <Button look="quiet" icon={SunMoon} aria-label="Light or dark" title="Light or dark" onClick={switchTheme} />
        <Button look="quiet" icon={LogOut} aria-label="Sign out" title="Sign out" onClick={() => leave.mutate()} />
      </div>
    </>
  );
}
