#include <fmt/format.h>

#include <iostream>

#include "admin/cli/commands.hpp"
#include "admin/cli/lines.hpp"
#include "admin/cli/opened_shop.hpp"
#include "admin/server/instance.hpp"
#include "admin/server/knowledge_review.hpp"
#include "bridge/model/embedder.hpp"
#include "core/drafting/runs.hpp"
#include "core/store/connection.hpp"
#include "core/store/drafts.hpp"

namespace countersign::cli {

void search_knowledge(const folder& home, const std::string& channel) {
    opened_shop opened(home);
    opened.require_no_faults();
    if (!channel.empty() && !opened.office.current_shop()->rules_of(channel)) {
        throw input_error(fmt::format("there is no channel `{}` in the settings", channel));
    }
    std::optional<model_client> models;
    if (opened.office.current_shop()->has_embedding_model) {
        if (const auto done = wait_for(
                opened.loop, embed_knowledge(opened.office, models.emplace(opened.home.settings().general)));
            !done) {
            std::cerr << "Searching without embeddings: " << done.error().cause << '\n';
        }
    }
    const auto business = opened.office.current_shop();
    answer_each_line([&](const std::string& line) {
        const auto similarities =
            models
                ? wait_for(opened.loop, similarities_to(*business, *models, line, std::chrono::seconds(30)))
                : std::vector<float>();
        const search_request asked{line, "", business->audience_of(channel, current_time()), similarities};
        const auto found = business->knowledge->search(asked);
        auto hits = json::array();
        for (const auto& hit : found) {
            hits.push_back({{"id", hit.source.id}, {"score", std::round(hit.score * 1000) / 1000}});
        }
        const bool may_match = !found.empty() && found.front().score >= least_faq_score;
        const auto drafted = may_match ? business->knowledge->match_faq(asked) : std::nullopt;
        return json{{"faq", drafted ? json(drafted->hit.source.id) : json()}, {"hits", hits}};
    });
}

void check_knowledge(const folder& home) {
    opened_shop opened(home);
    opened.office.read_now([&](txn& tx) {
        const auto concerns =
            check_library(*opened.loaded.books, opened.home.channel_names(), confirmations_in(tx));
        for (const auto& [kind, about, line, detail] : concerns) {
            std::cout << fmt::format("{}:{}: {}: `{}` {}\n", about->file, line, name_of(kind), about->id,
                                     detail);
        }
        for (const auto& fault : opened.loaded.faults) {
            std::cout << fault << '\n';
        }
        std::cout << fmt::format("{} entries, {} to look at, {} files that cannot be read.\n",
                                 opened.loaded.books->entries().size(), concerns.size(),
                                 opened.loaded.faults.size());
    });
    if (!opened.loaded.faults.empty()) {
        throw input_error("a running server keeps each of these files' last good version until it is mended");
    }
}

void review_knowledge(const folder& home) {
    opened_shop opened(home);
    opened.require_no_faults();
    opened.office.read_now([&](txn& tx) {
        for (const auto& due :
             review_list(*opened.loaded.books, tx.shop.calendar.day_of(tx.now), confirmations_in(tx))) {
            std::cout << fmt::format(
                "{}: `{}` {}\n", due.entry->metadata.owner.empty() ? "no owner" : due.entry->metadata.owner,
                due.entry->id, due.detail);
        }
    });
}

void confirm_knowledge(const folder& home, const std::vector<std::string>& ids) {
    opened_shop opened(home);
    opened.require_no_faults();
    opened.office.write_now([&](txn& tx) {
        for (const auto& id : ids) {
            confirm_entry(tx, *opened.loaded.books, id, command_line_user()).value();
        }
    });
}

void export_runs(const folder& home) {
    store::connection(instance(home).database(), store::access::read).transact([](store::connection& db) {
        for (auto page = store::prepared_drafts(db, INT64_MAX, 500); !page.empty();
             page = store::prepared_drafts(db, page.back().id, 500)) {
            for (const auto& prepared : page) {
                std::cout << to_text(describe_run(db, prepared)) << '\n';
            }
        }
        return true;
    });
}

}  // namespace countersign::cli
