#include <unistd.h>

#include <iostream>

#include "admin/cli/commands.hpp"
#include "admin/cli/opened_shop.hpp"
#include "admin/server/owner_files.hpp"
#include "bridge/model/writing.hpp"
#include "core/audit/log.hpp"
#include "core/text/unicode.hpp"
#include "kb/teaching.hpp"

namespace countersign::cli {
namespace {

report_request request_of(const period_options& period) {
    return {period.from, period.until, period.channel, period.team, period.person};
}

report_scope scope_in(opened_shop& opened, const period_options& period, int usual_days) {
    std::optional<report_scope> scope;
    opened.office.read_now([&](txn& tx) { scope = scope_of(tx, request_of(period), usual_days).value(); });
    return *scope;
}

// Gives what it found, also if it failed part of the way.
json run_writing(opened_shop& opened, const std::function<task<>(const writing_desk&)>& work) {
    model_client models(opened.home.settings().general);
    writing_progress progress;
    progress.on_change = [&](const json& changed) {
        if (changed.contains("done") && isatty(STDERR_FILENO) == 1) {
            std::cerr << fmt::format("{} of {}\r", text_member(changed, "done"),
                                     text_member(progress.current(), "total"));
        }
    };
    const writing_desk own{opened.office, models, progress};
    wait_for(opened.loop, own.see_through(work(own)));
    return progress.current();
}

void report_ending(const json& outcome) {
    if (outcome["state"] != "done") {
        throw std::runtime_error(text_member(outcome, "note"));
    }
    std::cerr << text_member(outcome, "note") << (outcome["note"].is_null() ? "" : "\n");
}

void print_digest(const json& report, const json& summaries, const std::string& console) {
    const auto& counts = report["counts"];
    std::cout << fmt::format("{}: {} messages from {} customers\n",
                             report["from"] == report["until"]
                                 ? text_member(report, "until")
                                 : text_member(report, "from") + " to " + text_member(report, "until"),
                             text_member(counts, "messages"), text_member(counts, "conversations"));
    for (const auto& [name, heading] : {std::pair("asked", "Asked"),
                                        {"price", "Asked about price"},
                                        {"complaints", "Complained"},
                                        {"open", "Still open"}}) {
        std::cout << fmt::format("\n{} ({})\n", heading, text_member(counts, name));
        for (const auto& row : report[name]) {
            // As JSON strings, so that a customer's control characters cannot act on the terminal.
            const auto known_as = text_member(row["customer"], "name");
            std::cout << fmt::format("  {}{}: {}\n    {}/#/conversations/{}\n",
                                     to_text(row["customer"]["id"]),
                                     known_as.empty() ? "" : " " + to_text(known_as), to_text(row["text"]),
                                     console, text_member(row, "conversation_id"));
            for (const auto& summary : name == std::string_view("asked") ? summaries : json::array()) {
                std::cout << (summary["conversation_id"] == row["conversation_id"]
                                  ? fmt::format("    Model's summary: {}\n", to_text(summary["text"]))
                                  : "");
            }
        }
    }
}

document_text text_from(const std::string& file) {
    return text_in_file(file.empty() || file == "-"
                            ? text_file{"standard input", {std::istreambuf_iterator<char>(std::cin), {}}}
                            : read_file(file));
}

}  // namespace

void print_report(const folder& home, const std::string& name, const period_options& period, bool as_csv) {
    const auto kind = from_name<report_kind>(name).value();
    // Without the owner's files it opens sooner.
    auto opened =
        kind == report_kind::teaching ? opened_shop(home) : opened_shop(instance(home), materials());
    opened.office.read_now([&](txn& tx) {
        const auto report = make_report(tx, kind, request_of(period)).value();
        std::cout << (as_csv ? report_as_csv(report, tx.shop.calendar)
                             : report.dump(1, ' ', false, json::error_handler_t::replace) + '\n');
    });
}

void print_digest(const folder& home, const period_options& period) {
    opened_shop opened(home);
    const auto scope = scope_in(opened, period, 1);
    const auto outcome =
        opened.office.current_shop()->has_chat_model
            ? run_writing(opened, [&](const writing_desk& own) { return own.summarise_digest(scope); })
            : json();
    opened.office.read_now([&](txn& tx) {
        print_digest(digest_report(tx, scope), member(outcome, "summaries"),
                     public_url(opened.home.settings().general));
    });
    if (!outcome.is_null()) {
        report_ending(outcome);
    }
}

void write_copy(const folder& home, const copy_options& options) {
    opened_shop opened(home);
    opened.require_no_faults();
    const copy_request wanted{from_name<copy_kind>(options.kind).value(),
                              options.brief.empty() ? text_from("").text : to_valid_utf8(options.brief),
                              options.count, options.channel, to_valid_utf8(options.notes)};
    check_copy_request(*opened.office.current_shop(), wanted).value();
    const auto outcome = run_writing(opened, [&](const writing_desk& own) { return own.write_copy(wanted); });
    int number = 0;
    for (const auto& variant : outcome["variants"]) {
        std::cout << fmt::format("--- {}\n{}\n", ++number, variant.get<std::string>());
    }
    for (const auto& blocked : outcome["blocked"]) {
        std::cerr << "Blocked: " << text_member(blocked["findings"].front(), "detail") << '\n';
    }
    report_ending(outcome);
    if (number == 0) {
        throw std::runtime_error("no variant passed the checks");
    }
}

void check_wording(const folder& home, const std::string& file, bool sent, const period_options& period) {
    opened_shop opened(home);
    opened.require_no_faults();
    const auto scope = scope_in(opened, period, 30);
    const auto text = sent ? document_text() : text_from(file);
    if (!sent) {
        check_wording_request(text.text).value();
    }
    const auto outcome = run_writing(opened, [&](const writing_desk& own) {
        return sent ? own.check_sent(scope) : own.check_text(text, period.channel);
    });
    for (const auto& one : outcome["findings"]) {
        const auto place =
            sent ? fmt::format("conversation {} message {}", text_member(one, "conversation_id"),
                               text_member(one, "message_id"))
                 : (file.empty() ? "-" : file);
        const auto position = one["cell"].is_null()
                                  ? text_member(one, "line") + ":" + text_member(one, "column")
                                  : text_member(one, "cell");
        std::cout << fmt::format("{}:{}: {}: {} {}\n", place, position, text_member(one, "kind"),
                                 to_text(one["text"]), text_member(one, "detail"));
    }
    report_ending(outcome);
    if (!outcome["findings"].empty()) {
        throw std::runtime_error(fmt::format("findings: {}", outcome["findings"].size()));
    }
}

void teach(const folder& home, const std::vector<std::string>& questions, const std::string& answer,
           const std::string& valid_until) {
    opened_shop opened(home);
    const auto [path, content] =
        file_for_faq(opened.home, *opened.office.current_shop(), *opened.loaded.books,
                     {fmt::to_string(fmt::join(questions, "\n")), answer, valid_until, command_line_user()})
            .value();
    save_owner_file(opened.home, *opened.loaded.books, path, content).value();
    opened.office.write_now([&](txn& tx) {
        audit(tx, audit_kind::file_changed, std::nullopt,
              {{"path", path.string()},
               {"sha256", to_hex(sha256({content}))},
               {"source", command_line_user()}});
    });
    std::cout << path.string() << '\n';
}

}  // namespace countersign::cli
