import { Sparkles } from "lucide-preact";
import { useState } from "preact/hooks";

import { api, call } from "../api/client";
import type { Digest as Report } from "../api/types";
import { tagName } from "../i18n/labels";
import { t } from "../i18n/language";
import { clockTime, day } from "../i18n/time";
import { nameOf } from "../inbox/customer";
import { Badge, Button, dotted, Text } from "../ui/basics";
import { Card, Item, Loaded, More, Page } from "../ui/layout";
import { attempt } from "../ui/toasts";
import { Progress, useChatModel, useJob } from "../writing/job";
import { count } from "./figures";
import { Total, Totals } from "./parts";
import { dayName } from "./period";
import { Export, Filters, scopeInAddress, useReport } from "./scope";

const FIRST_SHOWN = 10;

type Summaries = Map<number, string>;

function Row({
  row,
  summary,
  marksOpen,
}: {
  row: Report["asked"][number];
  summary?: string;
  marksOpen: boolean;
}) {
  const { conversation_id, customer, channel, at, text, tags, open } = row;
  return (
    <Item
      title={
        <>
          <a href={`#/conversations/${conversation_id}`}>
            <bdi>{nameOf({ customer })}</bdi>
          </a>
          {open && marksOpen && <Badge tone="warn">{t("Open", "待处理")}</Badge>}
          {tags.map((tag) => (
            <Badge>{tagName(tag)}</Badge>
          ))}
          <span class="hint">{dotted(channel, at && `${day(at)} ${clockTime(at)}`)}</span>
        </>
      }
    >
      <Text>{text || t("(no text)", "（无文字）")}</Text>
      {summary && (
        <div class="model-summary">
          <Badge tone="info">
            <Sparkles /> {t("Model's summary", "模型摘要")}
          </Badge>
          <Text>{summary}</Text>
        </div>
      )}
    </Item>
  );
}

interface ListProps {
  title: string;
  list: "asked" | "price" | "complaints" | "open";
  report: Report;
  summaries: Summaries;
}

function List({ title, list, report, summaries }: ListProps) {
  const [whole, setWhole] = useState(false);
  const rows = whole ? report[list] : report[list].slice(0, FIRST_SHOWN);
  const total = report.counts[list];
  const part = t(
    `The first ${rows.length} of ${count(total)}.`,
    `共 ${count(total)} 条，显示前 ${rows.length} 条。`,
  );
  return (
    <Card title={title} hint={total ? rows.length < total && part : t("None.", "没有。")}>
      <ul class="items">
        {rows.map((row) => (
          <Row
            key={row.conversation_id}
            row={row}
            summary={summaries.get(row.conversation_id)}
            marksOpen={list !== "open"}
          />
        ))}
      </ul>
      <More onClick={rows.length < report[list].length ? () => setWhole(true) : undefined} />
    </Card>
  );
}

function Lists(shared: { report: Report; summaries: Summaries }) {
  const { counts } = shared.report;
  return (
    <>
      <Totals>
        <Total
          name={t("Conversations", "对话")}
          hint={t(`Messages: ${count(counts.messages)}`, `${count(counts.messages)} 条消息`)}
        >
          {count(counts.conversations)}
        </Total>
        <Total name={t("About price", "询价")}>{count(counts.price)}</Total>
        <Total name={t("Complaints", "投诉")} urgent={counts.complaints > 0}>
          {count(counts.complaints)}
        </Total>
        <Total name={t("Still open", "仍待处理")}>{count(counts.open)}</Total>
      </Totals>
      <List title={t("Still open", "仍待处理")} list="open" {...shared} />
      <List title={t("Who complained", "谁投诉了")} list="complaints" {...shared} />
      <List title={t("Who asked about price", "谁问了价格")} list="price" {...shared} />
      <List title={t("Who asked for what", "谁问了什么")} list="asked" {...shared} />
    </>
  );
}

export function Digest() {
  const scope = scopeInAddress("today");
  const key = JSON.stringify(scope);
  const digest = useReport(scope, (client) =>
    call(client.GET("/reports/digest", { params: { query: scope } })),
  );
  const hasModel = useChatModel();
  const work = useJob("summaries", key);
  const summaries = new Map(work.job?.summaries.map(({ conversation_id, text }) => [conversation_id, text]));
  const summarise = () => attempt(() => work.start(api.POST("/jobs/summaries", { body: scope })));
  const days = digest.data && [...new Set([digest.data.from, digest.data.until])].map(dayName).join(" – ");
  return (
    <Page
      title={t("Digest", "日报")}
      hint={days ?? t("Who asked what.", "谁问了什么。")}
      actions={
        <>
          {hasModel && (
            <Button icon={Sparkles} disabled={work.running} onClick={summarise}>
              {t("Summarise with the model", "让模型写摘要")}
            </Button>
          )}
          <Export report="digest" scope={scope} />
        </>
      }
    >
      <Filters scope={scope} />
      <Progress work={work} label={t("Summarising", "正在写摘要")} />
      {work.job && !work.running && (
        <p class="hint" role="status">
          {t(
            `Summaries by the model: ${summaries.size}. They can be wrong. The model is shown no price question and no amount.`,
            `模型写了 ${summaries.size} 条摘要，可能有误。模型看不到价格问题和金额。`,
          )}
        </p>
      )}
      <Loaded from={digest}>{(report) => <Lists key={key} report={report} summaries={summaries} />}</Loaded>
    </Page>
  );
}
