import { useState } from "preact/hooks";

import { channels, refreshChannels } from "../api/channels";
import { api, byName, call, type Client } from "../api/client";
import { useResource } from "../api/resource";
import { isAdmin } from "../api/session";
import type { Channel } from "../api/types";
import { platformName } from "../i18n/labels";
import { t } from "../i18n/language";
import { ago, clockTime } from "../i18n/time";
import { Button, dotted } from "../ui/basics";
import { Card, Loaded, Page } from "../ui/layout";
import { attempt, toast } from "../ui/toasts";
import { Status } from "./Status";

const REFRESH_MS = 10_000;
const LONG_BACKLOG = 500;

async function readHealth(client: Client) {
  const [model, router, status, knowledge, notifiers] = await Promise.all([
    call(client.GET("/model")),
    call(client.GET("/router")),
    call(client.GET("/status")),
    call(client.GET("/kb/check")),
    isAdmin.value ? call(client.GET("/notifiers")) : null,
    refreshChannels(),
  ]);
  return { model, router, status, knowledge, notifiers };
}
type Report = Awaited<ReturnType<typeof readHealth>>;

function ChannelStatus({ channel: { name, type, paused } }: { channel: Channel }) {
  const [failure, setFailure] = useState<string | null>(null);
  async function check() {
    const answer = await call(api.POST("/channels/{name}/check", byName(name)));
    setFailure(answer.failure);
    if (!answer.failure) toast(t("The platform accepts the credentials.", "平台已接受凭据。"));
  }
  const resume = () => call(api.POST("/channels/{name}/resume", byName(name))).then(refreshChannels);
  return (
    <Status
      name={name}
      hint={dotted(
        platformName(type),
        paused && t(`paused ${ago(paused.since)}`, `${ago(paused.since)}暂停`),
      )}
      fault={paused?.cause ?? failure}
      advice={
        paused
          ? t(
              `Approved replies wait. Mend the cause, then resume; it also tries again at ${clockTime(paused.retry_at)}.`,
              `已批准的回复在等待。排除原因后请恢复；系统也会在 ${clockTime(paused.retry_at)} 重试。`,
            )
          : t(
              "Mend it in `config/settings.yaml`, then restart the server.",
              "请在 `config/settings.yaml` 中更正，然后重启服务器。",
            )
      }
      actions={
        isAdmin.value && (
          <>
            <Button onClick={() => attempt(check)}>{t("Test", "测试")}</Button>
            {paused && (
              <Button look="primary" onClick={() => attempt(resume)}>
                {t("Resume", "恢复")}
              </Button>
            )}
          </>
        )
      }
    />
  );
}

const Channels = () => (
  <Card title={t("Channels", "渠道")}>
    <ul class="items">
      {channels.value.map((channel) => (
        <ChannelStatus key={channel.name} channel={channel} />
      ))}
      {!channels.value.length && (
        <Status
          off
          name={t("WhatsApp or WeChat", "WhatsApp 或微信")}
          advice={t(
            "Add an account under `channels` in `config/settings.yaml`, then restart the server.",
            "请在 `config/settings.yaml` 的 `channels` 下添加账号，然后重启服务器。",
          )}
        />
      )}
    </ul>
  </Card>
);

const Drafting = ({ model, router, status, knowledge }: Report) => (
  <Card title={t("Drafting", "起草")}>
    <ul class="items">
      <Status
        name={t("Model", "模型")}
        off={!model.chat}
        hint={dotted(
          model.chat,
          model.embeddings,
          model.last_answer_at &&
            t(`last answered ${ago(model.last_answer_at)}`, `${ago(model.last_answer_at)}有应答`),
        )}
        fault={model.failure}
        advice={
          model.failure
            ? t(
                "Check that it runs at `model.url`. Meanwhile, its questions go to people.",
                "请检查模型是否在 `model.url` 运行。在此期间，问题会转给人工。",
              )
            : t(
                "Drafts come from the knowledge alone. To add a model, set `model` in `config/settings.yaml`.",
                "草稿只来自知识库。如需模型，请在 `config/settings.yaml` 中设置 `model`。",
              )
        }
      />
      <Status
        name={t("Knowledge", "知识库")}
        fault={knowledge.faults.join(" ")}
        advice={t("Mend the file under Knowledge, Files.", "请到“知识库 › 文件”中修正。")}
      />
      <Status
        name={t("Router", "分流器")}
        hint={t("Decides which messages are price questions.", "判断哪些消息是价格问题。")}
        fault={router.refusal}
        advice={t(
          "The earlier router stays in service. Look for a mistaken correction and reverse it.",
          "原分流器仍在使用。请查找并撤销有误的更正。",
        )}
      />
      <Status
        name={t("Incoming messages", "来信处理")}
        hint={t(
          `${status.received} received, ${status.backlog} being routed or drafted`,
          `已收到 ${status.received} 条，${status.backlog} 条处理中`,
        )}
        fault={status.backlog > LONG_BACKLOG && t("Drafting is behind.", "起草有积压。")}
        advice={t(
          "Nothing is lost. If it lasts, check the model's speed and the server's load.",
          "消息不会丢失。如持续积压，请检查模型速度和服务器负载。",
        )}
      />
    </ul>
  </Card>
);

const Alerts = ({ items }: NonNullable<Report["notifiers"]>) => (
  <Card title={t("Alerts", "提醒")}>
    <ul class="items">
      {items.map(({ name, healthy, failure, last_delivered_at: last, waiting }) => (
        <Status
          key={name}
          name={name}
          hint={dotted(
            last
              ? t(`Last delivered ${ago(last)}`, `${ago(last)}送达`)
              : t("Nothing delivered yet", "尚未发送过"),
            waiting > 0 && t(`${waiting} waiting`, `${waiting} 条等待中`),
          )}
          fault={!healthy && (failure ?? t("Delivery fails.", "发送失败。"))}
          advice={t(
            "Check its address and secret under `notifiers` in the settings. Until then, watch the queues here.",
            "请检查设置中 `notifiers` 下的地址和密钥。修复前请留意这里的队列。",
          )}
        />
      ))}
      {!items.length && (
        <Status
          off
          name={t("Alert targets", "提醒目标")}
          advice={t(
            "Nobody is told when a customer waits. Add a target under `notifiers` in `config/settings.yaml`.",
            "客户等待时不会通知任何人。请在 `config/settings.yaml` 的 `notifiers` 下添加目标。",
          )}
        />
      )}
    </ul>
  </Card>
);

export function Health() {
  const health = useResource(readHealth, "", REFRESH_MS);
  return (
    <Page
      title={t("Health", "运行状况")}
      hint={t("What is wrong, and what to do about it.", "哪里有问题，以及该怎么办。")}
    >
      <Loaded from={health}>
        {(report) => (
          <>
            <Channels />
            <Drafting {...report} />
            {report.notifiers && <Alerts {...report.notifiers} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
