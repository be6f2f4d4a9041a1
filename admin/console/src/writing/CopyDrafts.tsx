import { Copy, Pencil, SpellCheck, Sparkles } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { api } from "../api/client";
import type { CopyKind, Finding, Job } from "../api/types";
import { findingText } from "../i18n/labels";
import { t, type Words } from "../i18n/language";
import { withoutBidi } from "../inbox/customer";
import { unsentStore } from "../shell/unsent";
import { Badge, Button, Empty, Sentence, Text } from "../ui/basics";
import { Form, Input, Select, TextArea, type Values } from "../ui/forms";
import { Card, Page } from "../ui/layout";
import { attempt } from "../ui/toasts";
import { Progress, useChatModel, useJob } from "./job";
import { checkWording } from "./WordingCheck";

const KINDS: Record<CopyKind, Words> = {
  post: ["Moments or status post", "朋友圈或状态"],
  announcement: ["Group announcement", "群公告"],
  teaser: ["Event teaser", "活动预告"],
  outline: ["Article outline", "文章提纲"],
  script: ["Live-stream script", "直播脚本"],
};

const typed = unsentStore<string>("copy");
const edits = unsentStore<Record<number, string>>("copy-edits");

async function toClipboard(text: string) {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  // Over plain HTTP, only the older way is offered.
  const fill = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill);
  if (!copied) throw new Error(t("Select the text and copy it by hand.", "请选中文字后手动复制。"));
}

function Variant({ written, index }: { written: string; index: number }) {
  const [editing, setEditing] = useState(false);
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => box.current?.focus(), [editing]);
  const text = edits.get("variants")?.[index] ?? written;
  const edited = text !== written;
  const title = t(`Variant ${index + 1}`, `方案 ${index + 1}`);
  return (
    <Card
      title={title}
      actions={edited && <Badge tone="warn">{t("Edited, not checked", "已修改，未检查")}</Badge>}
    >
      {editing ? (
        <textarea
          ref={box}
          aria-label={t(`Text of variant ${index + 1}`, `方案 ${index + 1} 的内容`)}
          dir="auto"
          rows={6}
          value={text}
          onInput={(event) =>
            edits.set("variants", { ...edits.get("variants"), [index]: event.currentTarget.value })
          }
        />
      ) : (
        <Text>{text}</Text>
      )}
      <div class="row">
        <Button
          look="primary"
          icon={Copy}
          onClick={() => attempt(() => toClipboard(text), t("Copied", "已复制"))}
        >
          {t("Copy", "复制")}
        </Button>
        <Button icon={Pencil} onClick={() => setEditing(!editing)}>
          {editing ? t("Done", "完成") : t("Edit", "编辑")}
        </Button>
        {edited && (
          <Button icon={SpellCheck} onClick={() => attempt(() => checkWording(text))}>
            {t("Check wording", "检查措辞")}
          </Button>
        )}
      </div>
    </Card>
  );
}

/** Copy is held to its brief, so some findings mean more here than in a reply. */
function whyBlocked({ kind, text }: Finding) {
  if (kind === "too_long") return t("The model's answer was empty or ran on.", "模型的回答为空或过长。");
  const own: Partial<Record<Finding["kind"], string>> = {
    price: t("is a price or a discount of the model's own", "是模型自行写出的价格或折扣"),
    offer: t("is an offer that the brief does not make", "是要点中没有的优惠"),
    banned_word: t("is on the blocklist, or is an absolute claim", "是禁用词或绝对化用语"),
    not_a_reply: t("repeats the model's instructions", "照搬了给模型的指令"),
  };
  return (
    <>
      <strong>“{withoutBidi(text)}”</strong> {own[kind] ?? findingText(kind)}
    </>
  );
}

const Blocked = ({ blocked }: Job) => (
  <Card
    title={t("Blocked by the checks", "未通过检查")}
    hint={t("These attempts were dropped, so their text is not offered.", "这些尝试已被丢弃，不提供原文。")}
    actions={<Badge tone="bad">{blocked.length}</Badge>}
  >
    <ul class="items">
      {blocked.map(({ findings }) => (
        <li class="item">
          <div class="grow">
            {findings.map((finding) => (
              <p>{whyBlocked(finding)}</p>
            ))}
          </div>
        </li>
      ))}
    </ul>
  </Card>
);

function Brief({ onSubmit }: { onSubmit: (value: Values) => unknown }) {
  const kept = (name: string, usual: string) => ({
    name,
    value: typed.get(name) ?? usual,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      typed.set(name, currentTarget.value),
  });
  return (
    <div class="card">
      <Form submit={t("Write", "生成")} onSubmit={onSubmit}>
        <TextArea
          label={t("Brief", "要点")}
          hint={t(
            "The model never sees a price. Copy that states one quotes the whole brief, so that no condition is lost: write it as customers should read it.",
            "模型看不到价格。带价格的文案会完整引用要点，以免漏掉条件，请按给客户看的样子来写。",
          )}
          rows={4}
          maxLength={2000}
          required
          {...kept("brief", "")}
        />
        <Input
          label={t("Notes for the writer", "写作说明")}
          hint={t(
            "Such as the tone or the audience. They are not printed.",
            "例如语气或受众，不会出现在文案中。",
          )}
          maxLength={2000}
          {...kept("notes", "")}
        />
        <div class="copy-options">
          <Select
            label={t("Kind", "类型")}
            options={Object.entries(KINDS).map(([kind, name]) => [kind, t(...name)])}
            {...kept("kind", "post")}
          />
          <Input
            label={t("Variants", "数量")}
            type="number"
            min={1}
            max={20}
            required
            {...kept("count", "5")}
          />
        </div>
      </Form>
    </div>
  );
}

const NoModel = () => (
  <div class="card">
    <Empty icon={Sparkles} title={t("Copy drafts need a chat model", "文案草稿需要对话模型")}>
      <Sentence
        text={t(
          "None is set. Set `model.url` and `model.chat` in `config/settings.yaml`, then restart the server. Any OpenAI-compatible server will do.",
          "目前尚未设置。请在 `config/settings.yaml` 中设置 `model.url` 和 `model.chat`，然后重启服务器。任何兼容 OpenAI 接口的服务均可。",
        )}
      />
    </Empty>
  </div>
);

export function CopyDrafts() {
  const hasModel = useChatModel();
  const work = useJob("copy");
  const { job } = work;
  async function write(value: Values) {
    const body = {
      brief: value("brief"),
      notes: value("notes"),
      kind: value("kind") as CopyKind,
      count: Number(value("count")),
    };
    await work.start(api.POST("/jobs/copy", { body }));
    edits.set("variants", undefined);
  }
  return (
    <Page
      title={t("Copy drafts", "文案草稿")}
      hint={t(
        "The model writes variants for you to pick, edit and copy. Nothing is sent from here.",
        "模型写出多个方案，供你挑选、修改和复制。这里不会发送任何内容。",
      )}
    >
      {hasModel === false ? <NoModel /> : <Brief onSubmit={write} />}
      <Progress work={work} label={t("Writing", "正在生成")} />
      {!!job?.variants.length && (
        <div key={job.id} class="pairs">
          {job.variants.map((written, index) => (
            <Variant key={index} written={written} index={index} />
          ))}
        </div>
      )}
      {!!job?.blocked.length && <Blocked {...job} />}
    </Page>
  );
}
