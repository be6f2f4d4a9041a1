import { useLayoutEffect, useRef } from "preact/hooks";

import { api, call, hasStatus } from "../api/client";
import { useResource } from "../api/resource";
import { isAdmin } from "../api/session";
import { t } from "../i18n/language";
import { Difference } from "../reply/evidence";
import { press } from "../shell/keys";
import { unsentStore } from "../shell/unsent";
import { Badge, Button, Notice } from "../ui/basics";
import { Form } from "../ui/forms";
import { Card, Loaded } from "../ui/layout";
import { toast } from "../ui/toasts";

interface Version {
  text: string;
  /** Of the file that the text was based on; null for a new one. */
  digest: string | null;
}

const unsaved = unsentStore<Version>("files");

interface Props {
  path: string;
  title: string;
  hint?: string;
  /** Where to put the cursor. */
  line?: number;
}

function Fields({
  path,
  title,
  line,
  saved,
  reload,
}: Props & { saved: Version; reload: () => Promise<void> }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const mine = unsaved.get(path);
  const { text, digest } = mine ?? saved;

  useLayoutEffect(() => {
    const box = field.current;
    const lines = box?.value.split("\n") ?? [];
    const index = (line ?? 0) - 1;
    if (!box || index < 1) return;
    const offset = lines.slice(0, index).join("\n").length + 1;
    box.setSelectionRange(offset, offset);
    box.focus();
  }, [line]);

  async function save() {
    let written;
    try {
      written = (
        await call(api.PUT("/files/content", { params: { query: { path } }, body: { text, digest } }))
      ).digest;
    } catch (error) {
      if (!hasStatus(error, 409) || !mine) throw error;
      return reload();
    }
    await reload();
    const since = unsaved.get(path);
    unsaved.set(path, since && since.text !== text ? { ...since, digest: written } : undefined);
    toast(t("Saved and in service", "已保存并生效"));
  }

  const editor = (
    <textarea
      ref={field}
      class="code"
      aria-label={title}
      spellcheck={false}
      readOnly={!isAdmin.value}
      value={text}
      onInput={(event) => unsaved.set(path, { text: event.currentTarget.value, digest })}
      onKeyDown={(event) =>
        press(event, { "Mod+s": isAdmin.value && (() => field.current?.form?.requestSubmit()) })
      }
    />
  );
  if (!isAdmin.value) return editor;
  const discard = (
    <Button onClick={() => unsaved.set(path, undefined)}>{t("Discard changes", "放弃修改")}</Button>
  );
  return (
    <Form submit={t("Save", "保存")} onSubmit={save} beside={mine && discard}>
      {editor}
      {mine && digest !== saved.digest && text !== saved.text && (
        <Notice tone="warn">
          {t(
            "Not saved: the file has changed since you began. Saving yours would change this:",
            "尚未保存：文件在你编辑期间已被修改。保存你的版本将产生以下改动：",
          )}
          <Difference from={saved.text} to={text} />
          <Button onClick={() => unsaved.set(path, { text, digest: saved.digest })}>
            {t("Keep mine", "保留我的版本")}
          </Button>
        </Notice>
      )}
    </Form>
  );
}

export function FileEditor(props: Props) {
  const { path, title, hint } = props;
  const file = useResource((client) =>
    call(client.GET("/files/content", { params: { query: { path } } })).catch((error: unknown) => {
      if (!hasStatus(error, 404)) throw error;
      return { text: "", digest: null };
    }),
  );
  return (
    <Card
      title={title}
      hint={hint}
      actions={unsaved.get(path) && <Badge tone="warn">{t("Not saved", "未保存")}</Badge>}
    >
      <Loaded from={file}>
        {({ text, digest }) =>
          text === null ? (
            <Notice tone="info">
              {t(
                "This file cannot be edited here. Upload a new version under Files.",
                "此文件无法在这里编辑，请在“文件”中上传新版本。",
              )}
            </Notice>
          ) : (
            <Fields {...props} saved={{ text, digest }} reload={file.reload} />
          )
        }
      </Loaded>
    </Card>
  );
}
