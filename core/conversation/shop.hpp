#pragma once

#include <algorithm>
#include <map>
#include <memory>

#include "core/conversation/records.hpp"
#include "core/drafting/embeddings.hpp"
#include "core/drafting/knowledge.hpp"
#include "core/drafting/style_card.hpp"
#include "core/guard/lexicon.hpp"
#include "core/routing/classifier.hpp"

namespace countersign {

namespace store {
class connection;
}

// What a platform allows a reply to be.
struct channel_rules {
    std::string type;
    std::chrono::hours reply_window{};
    std::size_t max_characters = SIZE_MAX;
    std::size_t max_bytes = SIZE_MAX;
    std::optional<std::int64_t> replies_per_window;
    std::chrono::seconds brief_window{};  // what a follow or a menu tap opens
    std::int64_t replies_per_brief_window = 0;
    std::size_t max_caption_characters = 0;
    std::size_t max_picture_bytes = 0;
    bool takes_documents = false;
    std::int64_t sends_per_second = 80;
    std::chrono::seconds recipient_interval{};  // on average, with bursts up to the next
    std::int64_t recipient_burst = 1;
    std::optional<std::int64_t> free_replies_per_month;  // unset where replies are not billed
};

BOOST_DEFINE_ENUM_CLASS(alert_group, sales, front_desk, admin, all, audit)

// Everything that the rules read and do not store. It never changes; a reload makes a new one.
struct shop {
    countersign::calendar calendar;
    std::chrono::seconds undo_delay{};
    std::chrono::seconds rate_max_age{};
    std::chrono::seconds remind_after{};
    std::chrono::seconds warn_before_window{};
    std::chrono::seconds reset_after{};
    std::chrono::minutes morning{};  // the times of the daily alerts
    std::chrono::minutes evening{};
    bool has_chat_model = false;
    bool has_embedding_model = false;
    std::map<std::string, channel_rules> channels;
    std::map<std::string, alert_group> alert_targets;

    std::shared_ptr<const style_card> style;
    std::shared_ptr<const phrase_set> blocklist;
    std::shared_ptr<const countersign::lexicon> lexicon;
    std::shared_ptr<const countersign::classifier> classifier;
    std::shared_ptr<const countersign::knowledge> knowledge;
    std::shared_ptr<const embedding_table> embeddings;

    // Null for a channel that is no longer in the settings.
    const channel_rules* rules_of(const std::string& channel) const {
        const auto found = channels.find(channel);
        return found == channels.end() ? nullptr : &found->second;
    }

    audience audience_of(const std::string& channel, instant now) const {
        const auto* rules = rules_of(channel);
        return {channel, rules ? rules->type : "", calendar.day_of(now)};
    }

    bool embeddings_ready() const {
        return embeddings && embeddings->knowledge_version == knowledge->version();
    }
};

// What staff who are watching should read again.
struct changes {
    std::vector<row_id> conversations;
    bool everything = false;
    bool arrivals = false;  // a customer's message has made work

    void note(std::optional<row_id> conversation_id) {
        everything = everything || !conversation_id;
        if (conversation_id && (conversations.empty() || conversations.back() != *conversation_id)) {
            conversations.push_back(*conversation_id);
        }
    }

    void add(const changes& more) {
        conversations.insert(conversations.end(), more.conversations.begin(), more.conversations.end());
        std::sort(conversations.begin(), conversations.end());
        conversations.erase(std::unique(conversations.begin(), conversations.end()), conversations.end());
        everything = everything || more.everything;
        arrivals = arrivals || more.arrivals;
    }

    bool empty() const { return conversations.empty() && !everything; }
};

// One transaction's view of the world.
struct txn {
    store::connection& db;
    const countersign::shop& shop;
    instant now;
    bool queued_work = false;  // a send, an alert or a draft job, whose worker wakes after the commit
    changes changed;
};

}  // namespace countersign
