import type { components, paths } from "./schema";

type Schemas = components["schemas"];

export type AuditEntry = Schemas["AuditEntry"];
export type Channel = Schemas["Channel"];
export type Chat = Schemas["FullConversation"];
export type Concern = Schemas["Concern"];
export type Conversation = Schemas["Conversation"];
export type Digest = Schemas["Digest"];
export type Draft = Schemas["Draft"];
export type Entry = Schemas["Entry"];
export type EscalationReport = Schemas["EscalationReport"];
export type FileContent = Schemas["FileContent"];
export type Finding = Schemas["Finding"];
export type Job = Schemas["Job"];
export type Media = Schemas["Media"];
export type Message = Schemas["Message"];
export type Person = Schemas["Person"];
export type Problem = Schemas["Problem"];
export type Proposal = Schemas["Proposal"];
export type QualityReport = Schemas["QualityReport"];
export type Rate = Schemas["Rate"];
export type Session = Schemas["Session"];
export type Source = Schemas["Source"];
export type Story = Schemas["Story"];
export type TeachingReport = Schemas["TeachingReport"];
export type Template = Schemas["Template"];
export type Trial = Schemas["Trial"];
export type UsageReport = Schemas["UsageReport"];

export type Cause = NonNullable<Message["wrong_promise"]>["cause"];
export type CopyKind = NonNullable<
  paths["/jobs/copy"]["post"]["requestBody"]
>["content"]["application/json"]["kind"];
export type Team = Person["teams"][number];
export type Counts = paths["/queues"]["get"]["responses"][200]["content"]["application/json"];
export type Queue = keyof Counts | "all";
