import { t } from "../i18n/language";
import { route, withQuery } from "../shell/route";
import { Page, Tabs } from "../ui/layout";
import { Escalations } from "./Escalations";
import { Quality } from "./Quality";
import { Export, Filters, scopeInAddress } from "./scope";
import { Teaching } from "./Teaching";
import { Usage } from "./Usage";

export function Reports() {
  const { parts, query } = route.value;
  const tab = <View,>(report: string, name: string, view: View) => ({
    report,
    name,
    view,
    path: withQuery(`/reports/${report}`, Object.fromEntries(query)),
  });
  const quality = tab("quality", t("Quality", "质量"), Quality);
  const tabs = [
    quality,
    tab("escalations", t("Escalations", "转人工"), Escalations),
    tab("teaching", t("What to teach", "待补充知识"), Teaching),
    tab("usage", t("Usage", "用量"), Usage),
  ];
  const current = tabs.find(({ report }) => report === parts[1]) ?? quality;
  const byStaff = current.report !== "usage";
  const scope = scopeInAddress("month", byStaff);
  return (
    <Page
      title={t("Reports", "报表")}
      hint={t("Whether it is working, by the shop's own days.", "按店铺所在时区统计的运行效果。")}
      actions={<Export report={current.report} scope={scope} />}
    >
      <Tabs label={t("Reports", "报表")} tabs={tabs} current={current.path} />
      <Filters scope={scope} byStaff={byStaff} />
      <current.view scope={scope} />
    </Page>
  );
}
