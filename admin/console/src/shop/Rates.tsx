import { Plus, TrendingUp } from "lucide-preact";

import { api, byName, call, needs } from "../api/client";
import { useResource } from "../api/resource";
import { mayPrice } from "../api/session";
import type { Rate } from "../api/types";
import { t } from "../i18n/language";
import { ago, duration, minutesUntil } from "../i18n/time";
import { Badge, Button, dotted, Empty, Text } from "../ui/basics";
import { ask, confirmDanger } from "../ui/dialogs";
import { Input } from "../ui/forms";
import { Card, Loaded, Page } from "../ui/layout";

const REFRESH_MS = 15_000;

function setRate(reload: () => unknown, rate?: Rate) {
  ask(rate?.name ?? t("New rate", "新增牌价"), {
    submit: t("Set rate", "设置牌价"),
    children: (
      <>
        {!rate && (
          <Input
            label={t("Name", "名称")}
            hint={t("Such as gold_22k", "例如 gold_22k")}
            name="name"
            autocapitalize="none"
            required
          />
        )}
        <Input
          label={t("Value", "数值")}
          hint={t("Customers see it exactly as typed.", "客户看到的与你输入的完全一致。")}
          name="value"
          inputMode="decimal"
          defaultValue={rate?.value}
          required
        />
        <Input
          label={t("Unit", "单位")}
          hint={t("Such as INR/g", "例如 元/克")}
          name="unit"
          defaultValue={rate?.unit}
          required
        />
      </>
    ),
    async onSubmit(given) {
      const [value, unit] = [given("value"), given("unit")];
      const put = (confirm: boolean) =>
        call(
          api.PUT("/rates/{name}", {
            ...byName(rate?.name ?? given("name")),
            body: { value, unit, confirm },
          }),
        ).then(reload);
      await put(false).catch((error: unknown) => {
        if (!needs(error, "confirm")) throw error;
        const change = `${rate ? `${rate.value} ${rate.unit} → ` : ""}${value} ${unit}`;
        confirmDanger(
          t("Is this right?", "确定无误吗？"),
          t(`${change} is a jump of over 20%, or another unit.`, `${change}：变动超过 20%，或单位不同。`),
          t("Yes, set it", "确认设置"),
          () => put(true),
        );
      });
    },
  });
}

function RateCard({ rate, reload }: { rate: Rate; reload: () => unknown }) {
  const left = minutesUntil(rate.stale_at);
  const fresh = rate.fresh && left > 0;
  const retire = () =>
    confirmDanger(
      t(`Retire ${rate.name}?`, `停用 ${rate.name}？`),
      t("It is no longer quoted in drafts.", "草稿将不再引用此牌价。"),
      t("Retire", "停用"),
      () => call(api.DELETE("/rates/{name}", byName(rate.name))).then(reload),
    );
  return (
    <Card
      title={rate.name}
      hint={dotted(t(`Set ${ago(rate.set_at)}`, `${ago(rate.set_at)}设置`), rate.set_by)}
      actions={
        <Badge tone={fresh ? "good" : "bad"}>
          {fresh ? t(`Good for ${duration(left)}`, `${duration(left)}内有效`) : t("Out of date", "已过期")}
        </Badge>
      }
    >
      <p class="figure">
        {rate.value} <span class="hint">{rate.unit}</span>
      </p>
      <blockquote>
        <Text>{fresh ? rate.line : t("Not quoted until it is set again.", "重新设置前不会被引用。")}</Text>
      </blockquote>
      {mayPrice.value && (
        <div class="row">
          <Button look={fresh ? undefined : "primary"} onClick={() => setRate(reload, rate)}>
            {t("Update", "更新")}
          </Button>
          <Button look="quiet" onClick={retire}>
            {t("Retire", "停用")}
          </Button>
        </div>
      )}
    </Card>
  );
}

export function Rates() {
  const rates = useResource((client) => call(client.GET("/rates")), "", REFRESH_MS);
  return (
    <Page
      title={t("Rates", "牌价")}
      hint={t("Drafts quote a displayed rate only while it is fresh.", "公示牌价只在有效期内才会写入草稿。")}
      actions={
        mayPrice.value && (
          <Button look="primary" icon={Plus} onClick={() => setRate(rates.reload)}>
            {t("New rate", "新增牌价")}
          </Button>
        )
      }
    >
      <Loaded from={rates}>
        {({ items }) =>
          items.length ? (
            <div class="grid">
              {items.map((rate) => (
                <RateCard key={rate.name} rate={rate} reload={rates.reload} />
              ))}
            </div>
          ) : (
            <div class="card">
              <Empty icon={TrendingUp} title={t("No rates yet", "还没有牌价")}>
                {t(
                  "Once sales sets a rate, “what is today's rate?” gets a draft.",
                  "销售设置牌价后，“今天什么价”这类问题就会有草稿。",
                )}
              </Empty>
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
