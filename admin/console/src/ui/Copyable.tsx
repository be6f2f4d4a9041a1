import { Copy } from "lucide-preact";

import { t } from "../i18n/language";
import { Button } from "./basics";
import { attempt } from "./toasts";

/** Text to keep elsewhere: a token, a key or recovery codes. */
export const Copyable = ({ text }: { text: string }) => (
  <div class="copyable">
    <code>{text}</code>
    {isSecureContext && (
      <Button
        icon={Copy}
        label={t("Copy", "复制")}
        onClick={() => attempt(() => navigator.clipboard.writeText(text), t("Copied", "已复制"))}
      />
    )}
  </div>
);
