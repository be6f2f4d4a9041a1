import { FileUp } from "lucide-preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import { api, fileBody } from "../api/client";
import type { Job } from "../api/types";
import { labels, t } from "../i18n/language";
import { withoutBidi } from "../inbox/customer";
import { count } from "../reports/figures";
import { ChatLink } from "../reports/parts";
import { Filters, scopeInAddress } from "../reports/scope";
import { go, route } from "../shell/route";
import { unsentStore } from "../shell/unsent";
import { Badge, Button, Notice, Sentence } from "../ui/basics";
import { chooseFile, Failure, Form, TextArea, useAction } from "../ui/forms";
import { Card, Item, More, Page, Tabs } from "../ui/layout";
import { Progress, startJob, useJob } from "./job";

const PAGE = 100;

type Found = Job["findings"][number];
type Work = ReturnType<typeof useJob>;

const faultName = labels<Found["kind"]>({
  banned_word: ["Banned word", "禁用词"],
  absolute_claim: ["Absolute claim", "绝对化用语"],
  unsourced_figure: ["Figure with no source", "数字没有来源"],
  unsourced_contact: ["Contact with no source", "联系方式没有来源"],
  outdated_figure: ["Outdated figure", "数字已过时"],
  missing_notice: ["Missing notice", "缺少必要提示"],
  promise: ["Improper promise", "不当承诺"],
  typo: ["Typo", "错别字"],
});

const typed = unsentStore<string>("wording-check");

/** Checks a text from another screen, and shows the findings here. */
export async function checkWording(text: string) {
  await startJob("wording", "/check?", api.POST("/jobs/wording", { body: { text } }));
  typed.set("text", text);
  go("/check");
}

const keyOf = ({ message_id, line, column, kind }: Found) => `${message_id} ${line} ${column} ${kind}`;

/** Cuts the text into runs that are plain, found or chosen. Findings can overlap, and count in code points. */
function runsOf(text: string, findings: Found[], chosen: string) {
  const characters = [...text];
  const lineStarts = [0];
  characters.forEach((one, index) => one === "\n" && lineStarts.push(index + 1));
  const looks = characters.map(() => "");
  function paint({ line, column, text: quoted }: Found, look: string) {
    const begin = (lineStarts[line - 1] ?? 0) + column - 1;
    looks.fill(look, begin, begin + [...quoted].length);
  }
  findings.forEach((one) => paint(one, "warn"));
  findings.filter((one) => keyOf(one) === chosen).forEach((one) => paint(one, "warn chosen"));
  const runs: { text: string; look?: string }[] = [];
  characters.forEach((one, index) => {
    const last = runs.at(-1);
    if (last && last.look === looks[index]) last.text += one;
    else runs.push({ text: one, look: looks[index] });
  });
  return runs;
}

function MarkedText({
  text,
  findings,
  chosen,
}: {
  text: string;
  findings: Found[];
  chosen: { key: string };
}) {
  const box = useRef<HTMLDivElement>(null);
  const runs = useMemo(() => runsOf(text, findings, chosen.key), [text, findings, chosen]);
  useEffect(() => box.current?.querySelector(".chosen")?.scrollIntoView({ block: "center" }), [chosen]);
  return (
    <div
      ref={box}
      class="text marked"
      dir="auto"
      tabIndex={0}
      role="group"
      aria-label={t("The checked text", "被检查的文字")}
    >
      {runs.map(({ text: run, look }) => (look ? <mark class={look}>{run}</mark> : run))}
    </div>
  );
}

function Results({ job }: { job: Job }) {
  const [shown, setShown] = useState(PAGE);
  // A new object at each press, so that the same place can be shown twice.
  const [chosen, setChosen] = useState({ key: "" });
  if (!job.findings.length) {
    if (job.state !== "done") return null;
    return job.text === null && !job.total ? (
      <Notice tone="info">{t("No message was sent in that period.", "该时段没有发出过消息。")}</Notice>
    ) : (
      <Notice tone="good">{t("The last check found nothing.", "上次检查没有发现问题。")}</Notice>
    );
  }
  const findings = [...job.findings].sort(
    (left, right) =>
      (right.message_id ?? 0) - (left.message_id ?? 0) ||
      left.line - right.line ||
      left.column - right.column,
  );
  const place = ({ line, column, cell }: Found) =>
    cell ?? t(`Line ${line}, column ${column}`, `第 ${line} 行第 ${column} 列`);
  return (
    <Card title={t("Findings", "发现的问题")} actions={<Badge tone="warn">{count(findings.length)}</Badge>}>
      {job.text && <MarkedText text={job.text} findings={job.findings} chosen={chosen} />}
      <ul class="items found">
        {findings.slice(0, shown).map((one) => (
          <Item
            title={
              <>
                <bdi>“{withoutBidi(one.text)}”</bdi>
                <Badge tone={one.kind === "promise" || one.kind === "typo" ? "info" : "warn"}>
                  {faultName(one.kind)}
                </Badge>
              </>
            }
            hint={<Sentence text={one.detail} />}
            actions={
              one.conversation_id ? (
                <>
                  <span class="hint">{place(one)}</span>
                  <ChatLink id={one.conversation_id} />
                </>
              ) : (
                <Button look="link" onClick={() => setChosen({ key: keyOf(one) })}>
                  {place(one)}
                </Button>
              )
            }
          />
        ))}
      </ul>
      <More onClick={shown < findings.length ? () => setShown(shown + PAGE) : undefined} />
    </Card>
  );
}

const Pasted = ({ work }: { work: Work }) => (
  <Form
    submit={t("Check", "检查")}
    onSubmit={(value) => work.start(api.POST("/jobs/wording", { body: { text: value("text") } }))}
  >
    <TextArea
      label={t("Text to check", "要检查的文字")}
      name="text"
      rows={6}
      value={typed.get("text") ?? ""}
      onInput={(event) => typed.set("text", event.currentTarget.value)}
      required
    />
  </Form>
);

function Uploaded({ work }: { work: Work }) {
  const { busy, error, run } = useAction();
  const upload = (file: File) =>
    run(async () => {
      await work.start(api.POST("/jobs/wording/upload", fileBody(file)));
      typed.set("file", file.name);
    });
  return (
    <div class="stack">
      <p class="hint">{t("Plain text, CSV, .docx or .xlsx.", "支持纯文本、CSV、.docx 和 .xlsx。")}</p>
      <Failure error={error} />
      <div class="row">
        <Button look="primary" icon={FileUp} aria-busy={busy} onClick={() => chooseFile(upload)}>
          {t("Choose a file", "选择文件")}
        </Button>
        {work.job && <bdi>{typed.get("file")}</bdi>}
      </div>
    </div>
  );
}

function Sent({ work }: { work: Work }) {
  const scope = scopeInAddress("month");
  return (
    <Form submit={t("Check", "检查")} onSubmit={() => work.start(api.POST("/jobs/wording", { body: scope }))}>
      <Filters scope={scope} />
    </Form>
  );
}

export function WordingCheck() {
  const { path, query } = route.value;
  const pasted = { path: "/check", name: t("Pasted text", "粘贴文字"), view: Pasted };
  const tabs = [
    pasted,
    { path: "/check/file", name: t("A file", "文件"), view: Uploaded },
    { path: "/check/sent", name: t("Sent messages", "已发消息"), view: Sent },
  ];
  const current = tabs.find((tab) => tab.path === path) ?? pasted;
  const work = useJob("wording", `${current.path}?${query}`);
  return (
    <Page
      title={t("Wording check", "措辞检查")}
      hint={t(
        "Finds banned words, absolute claims, doubtful figures and missing notices; with a model, also improper promises and typos.",
        "查找禁用词、绝对化用语、存疑的数字和缺少的提示；设置模型后还会查不当承诺和错别字。",
      )}
    >
      <Tabs label={t("What to check", "检查对象")} tabs={tabs} current={current.path} />
      <div class="card">
        <current.view work={work} />
      </div>
      <Progress work={work} label={t("Checking", "正在检查")} />
      {work.job && <Results key={work.job.id} job={work.job} />}
    </Page>
  );
}
