import { SearchX } from "lucide-preact";

import { channels } from "../api/channels";
import { api, call } from "../api/client";
import { usePages, useResource } from "../api/resource";
import { t } from "../i18n/language";
import { go, route, withQuery } from "../shell/route";
import { Button, Empty } from "../ui/basics";
import { Form, Input, Select, type Values } from "../ui/forms";
import { Loaded, More, Page, Tabs } from "../ui/layout";
import { Chain } from "./Chain";
import { Entries } from "./Entries";
import { credentialName, kindName } from "./kinds";

const FILTERS = ["person", "credential", "customer", "conversation", "channel", "kind", "from", "until"];

/** The filters live in the address, so that a finding can be passed on as a link. */
function Filters({ kinds, onSame }: { kinds: string[]; onSame: () => unknown }) {
  const { query } = route.value;
  const typed = (name: string) => ({ name, defaultValue: query.get(name) ?? "" });
  function chosen(name: string, values: string[], nameOf = (value: string) => value) {
    const initial = query.get(name) ?? "";
    const offered = [...new Set([...values, initial])].filter(Boolean);
    const options = offered.map((value): [string, string] => [value, nameOf(value)]);
    return { name, initial, options: [["", t("Any", "不限")] as [string, string], ...options] };
  }
  function apply(value: Values) {
    const given = (name: string) =>
      (name === "customer" ? value(name).replace(/^\+/, "") : value(name)).trim();
    go(withQuery("/audit", Object.fromEntries(FILTERS.map((name) => [name, given(name)]))));
    if (String(route.value.query) === String(query)) onSame();
  }
  const clear = <Button onClick={() => go("/audit")}>{t("Clear", "清除")}</Button>;
  return (
    <div class="card">
      <Form submit={t("Filter", "筛选")} onSubmit={apply} beside={String(query) && clear}>
        <div class="filters">
          <Input label={t("Person", "操作人")} {...typed("person")} />
          <Select
            label={t("Credential", "凭据")}
            {...chosen("credential", ["sign_in", "token"], (kind) =>
              Number(kind) ? `#${kind}` : credentialName(kind),
            )}
          />
          <Input label={t("Customer's number or id", "客户号码或 ID")} {...typed("customer")} />
          <Input label={t("Conversation", "对话编号")} type="number" min={1} {...typed("conversation")} />
          <Select
            label={t("Channel", "渠道")}
            {...chosen(
              "channel",
              channels.value.map(({ name }) => name),
            )}
          />
          <Select label={t("Kind", "类型")} {...chosen("kind", kinds, kindName)} />
          <Input label={t("From", "开始日期")} type="date" {...typed("from")} />
          <Input label={t("Until", "结束日期")} type="date" {...typed("until")} />
        </div>
      </Form>
    </div>
  );
}

function Log({ kinds }: { kinds: string[] }) {
  const { query } = route.value;
  const key = String(query);
  const log = usePages(
    (cursor) => call(api.GET("/audit", { params: { query: { ...Object.fromEntries(query), cursor } } })),
    key,
  );
  return (
    <>
      <Filters key={key} kinds={kinds} onSame={log.reload} />
      <Loaded from={log}>
        {({ items }) => (
          <div class="card">
            {items.length ? (
              <Entries entries={items} linked />
            ) : (
              <Empty icon={SearchX} title={t("No entries match", "没有符合条件的记录")}>
                {t("Clear a filter or widen the dates.", "请减少筛选条件或放宽日期。")}
              </Empty>
            )}
          </div>
        )}
      </Loaded>
      <More onClick={log.more} />
    </>
  );
}

export function Audit() {
  const { path } = route.value;
  const state = useResource((client) => call(client.GET("/audit/state")), path);
  const tabs = [
    { path: "/audit", name: t("Entries", "记录") },
    { path: "/audit/chain", name: t("Verify and export", "校验与导出") },
  ];
  return (
    <Page
      title={t("Audit log", "审计日志")}
      hint={t("Who let each message go out, and on what basis.", "每条消息由谁放行，依据是什么。")}
    >
      <Tabs label={t("Audit log", "审计日志")} tabs={tabs} current={path} />
      {path === "/audit/chain" ? (
        <Loaded from={state}>{(data) => <Chain state={data} />}</Loaded>
      ) : (
        <Log kinds={state.data?.kinds ?? []} />
      )}
    </Page>
  );
}
