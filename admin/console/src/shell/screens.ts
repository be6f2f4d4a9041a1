import type { ReadonlySignal } from "@preact/signals";
import {
  Activity,
  BookOpen,
  ChartLine,
  type LucideIcon,
  Megaphone,
  Newspaper,
  PenLine,
  ScrollText,
  SpellCheck,
  TrendingUp,
  Users,
} from "lucide-preact";
import type { FunctionComponent } from "preact";

import { Account } from "../access/Account";
import { People } from "../access/People";
import { isAdmin, mayAudit, mayReply } from "../api/session";
import { Audit } from "../audit/Audit";
import { Story } from "../audit/Story";
import type { Words } from "../i18n/language";
import { Inbox } from "../inbox/Inbox";
import { Knowledge } from "../knowledge/Knowledge";
import { Wording } from "../knowledge/Wording";
import { Digest } from "../reports/Digest";
import { Reports } from "../reports/Reports";
import { Health } from "../shop/Health";
import { Rates } from "../shop/Rates";
import { CopyDrafts } from "../writing/CopyDrafts";
import { WordingCheck } from "../writing/WordingCheck";

interface Screen {
  view: FunctionComponent;
  /** Its place in the menu, if it has one. */
  menu?: { name: Words; icon: LucideIcon };
  allowed?: ReadonlySignal<boolean>;
}

/** By the first part of the address: `#/rates` shows `rates`. */
export const screens: Record<string, Screen> = {
  inbox: { view: Inbox },
  conversations: { view: Inbox },
  digest: { view: Digest, menu: { name: ["Digest", "日报"], icon: Newspaper } },
  reports: { view: Reports, menu: { name: ["Reports", "报表"], icon: ChartLine } },
  copy: { view: CopyDrafts, menu: { name: ["Copy drafts", "文案草稿"], icon: Megaphone }, allowed: mayReply },
  check: { view: WordingCheck, menu: { name: ["Wording check", "措辞检查"], icon: SpellCheck } },
  rates: { view: Rates, menu: { name: ["Rates", "牌价"], icon: TrendingUp } },
  knowledge: { view: Knowledge, menu: { name: ["Knowledge", "知识库"], icon: BookOpen } },
  wording: { view: Wording, menu: { name: ["Wording", "措辞"], icon: PenLine } },
  audit: { view: Audit, menu: { name: ["Audit log", "审计日志"], icon: ScrollText }, allowed: mayAudit },
  story: { view: Story, allowed: mayAudit },
  people: { view: People, menu: { name: ["People", "成员"], icon: Users }, allowed: isAdmin },
  health: { view: Health, menu: { name: ["Health", "运行状况"], icon: Activity } },
  account: { view: Account },
};
