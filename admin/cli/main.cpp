#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "admin/cli/commands.hpp"
#include "admin/server/instance.hpp"
#include "core/accounts/records.hpp"
#include "core/writing/copy.hpp"
#include "kb/teaching.hpp"

namespace countersign::cli {
namespace {

struct arguments {
    std::string home = ".";
    std::string target;
    init_options init;
    user_options user;
    token_options token;
    verify_options verify;
    bool as_csv = false;
    period_options period;
    copy_options copy;
    bool sent = false;
    std::string answer;
    bool reset_totp = false;
    std::string listen = "127.0.0.1:8082";
    bool once = false;
    std::string file;
    std::string channel;
    std::vector<std::string> ids;
};

std::string read_password() {
    std::string password;
    std::getline(std::cin, password);
    return password.substr(0, password.find('\r'));
}

void define_setup(CLI::App& app, arguments& given) {
    auto* command = app.add_subcommand("init", "Make an instance folder");
    command->add_option("DIR", given.target, "The folder to make")->required();
    command->add_option("--starter", given.init.starter, "Sample knowledge to begin with")
        ->check(CLI::IsMember({"jewellery", "teashop", "empty"}))
        ->capture_default_str();
    command->add_option("--time-zone,--timezone", given.init.time_zone, "Such as Asia/Kolkata");
    command->add_option("--hours", given.init.hours, "Such as \"Mon-Sat 10:00-20:00\"");
    command->add_option("--public-url", given.init.public_url, "Where staff reach the admin listener");
    command->callback([&] {
        const auto target = (folder(given.home) / given.target).lexically_normal();
        init(target, given.init);
        std::cerr << fmt::format(
            "Made {0}. Next:\n  1. Add your channels to {1}\n"
            "  2. countersign -C {0} serve\n  3. Open the link that it prints, and create the admin\n",
            target.string(), (target / "config/settings.yaml").string());
    });
}

void define_people(CLI::App& app, arguments& given) {
    auto* people = app.add_subcommand("user", "Manage people")->require_subcommand(1);
    const auto about_person = [&](const char* name, const char* description) {
        auto* command = people->add_subcommand(name, description);
        command->add_option("NAME", given.user.name, "The name they sign in with")->required();
        return command;
    };
    auto* add = about_person("add", "Add a person");
    add->add_option("--role", given.user.role, "What they may do")
        ->required()
        ->check(CLI::IsMember(names_of<role>()));
    add->add_option("--team", given.user.teams, "May be repeated")
        ->allow_extra_args(false)
        ->check(CLI::IsMember(names_of<team>()));
    auto* reset = about_person("password", "Set a person's password, ending their sign-ins");
    for (auto* command : {add, reset}) {
        command->add_flag("--password-stdin")
            ->description("Read the password from standard input")
            ->required();
    }
    reset->add_flag("--reset-totp", given.reset_totp, "Also switch off their second factor");
    reset->callback([&] { reset_password(given.home, given.user.name, read_password(), given.reset_totp); });
    about_person("disable", "End all that a person holds, and refuse them from now on")->callback([&] {
        set_disabled(given.home, given.user.name, true);
    });
    about_person("enable", "Let a disabled person sign in again")->callback([&] {
        set_disabled(given.home, given.user.name, false);
    });
    about_person("link", "Print a link that signs a person in once, within 30 minutes")->callback([&] {
        const auto link = create_link(given.home, given.user.name);
        std::cout << public_url(instance(given.home).settings().general) << link << '\n';
    });
    add->callback([&] {
        add_user(given.home, given.user, read_password());
        std::cerr << "Added " << given.user.name << ".\n";
    });

    auto* create = app.add_subcommand("token", "Manage API tokens")
                       ->require_subcommand(1)
                       ->add_subcommand("create", "Print a new personal API token");
    create->add_option("NAME", given.user.name, "The person it acts as")->required();
    create->add_option("--label", given.token.label, "What it is for");
    create->add_option("--days", given.token.days, "How long it lasts; 90 by default");
    create->add_flag("--read-only", given.token.read_only, "It can change nothing");
    create->callback([&] { std::cout << create_token(given.home, given.user.name, given.token) << '\n'; });
}

void define_servers(CLI::App& app, arguments& given) {
    app.add_subcommand("serve", "Run the server until SIGTERM")->callback([&] { serve(given.home); });

    auto* show = app.add_subcommand("demo", "Run a fictional shop against the sandbox");
    show->add_flag("--once", given.once, "Stop when the script ends");
    show->callback([&] { demo(!given.once); });

    auto* stand_in = app.add_subcommand("sandbox", "Stand in for the platforms of this instance's channels");
    stand_in->add_option("--listen", given.listen, "A loopback address")->capture_default_str();
    stand_in->callback([&] { run_sandbox(given.home, given.listen); });
}

void define_checks(CLI::App& app, arguments& given) {
    auto* intents = app.add_subcommand("classify", "Print the intent of each input line");
    intents->add_option("--check", given.file, "Test the router on a file of labelled messages instead")
        ->type_name("FILE");
    intents->callback(
        [&] { given.file.empty() ? classify(given.home) : check_classifier(given.home, given.file); });
    app.add_subcommand("doctor",
                       "Check the settings, certificates, tokens, models and alert targets, messaging nobody")
        ->callback([&] { doctor(given.home); });
    app.add_subcommand("scan", "Print the figures in each input line")->callback([&] { scan(given.home); });
    app.add_subcommand("notify", "Staff alerts")
        ->require_subcommand(1)
        ->add_subcommand("test", "Send a test alert to each target")
        ->callback([&] { test_notifiers(given.home); });
}

void define_safekeeping(CLI::App& app, arguments& given) {
    auto* audit = app.add_subcommand("audit", "Read and sign the audit log")->require_subcommand(1);
    auto* verify = audit->add_subcommand("verify", "Check the log and the live tables, or an export");
    auto* key = verify->add_option("--key", given.verify.key, "The public key that must have signed it")
                    ->type_name("PEM");
    verify->add_option("FILE", given.verify.file, "An export; then no instance is needed")->needs(key);
    verify
        ->add_option("--checkpoint", given.verify.checkpoints,
                     "A file with saved checkpoints that the log must hold")
        ->type_name("FILE")
        ->allow_extra_args(false);
    verify->callback([&] { verify_audit(given.home, given.verify); });
    auto* print = audit->add_subcommand("export", "Print the log as signed JSON Lines");
    print->add_flag("--csv", given.as_csv, "As CSV for a spreadsheet, which cannot be verified");
    print->callback([&] { export_audit(given.home, given.as_csv); });
    audit->add_subcommand("key", "Print the public key")->callback([&] {
        print_audit_key(given.home, false);
    });
    audit->add_subcommand("rotate-key", "Sign with a new key from now on, and print its public key")
        ->callback([&] { print_audit_key(given.home, true); });
    audit->add_subcommand("checkpoint", "Sign the log's head, and print a line to keep elsewhere")
        ->callback([&] { print_checkpoint(given.home); });

    auto* save = app.add_subcommand("backup", "Write the whole instance to one file, also while it runs");
    save->add_option("FILE", given.file, "A new file")->required();
    save->callback([&] { backup(given.home, given.file); });
    auto* load = app.add_subcommand("restore", "Verify a backup, and unpack it into an empty folder");
    load->add_option("FILE", given.file, "The backup")->required();
    load->callback([&] { restore(given.home, given.file); });
}

void define_knowledge(CLI::App& app, arguments& given) {
    auto* kb = app.add_subcommand("kb", "Work with the shop's knowledge")->require_subcommand(1);
    auto* search = kb->add_subcommand("search", "Print the best entries for each input line");
    search->add_option("--channel", given.channel, "Leave out entries for other channels");
    search->callback([&] { search_knowledge(given.home, given.channel); });
    kb->add_subcommand("check", "List faults and things to look at")->callback([&] {
        check_knowledge(given.home);
    });
    kb->add_subcommand("review", "List expired, expiring and long unchecked entries")->callback([&] {
        review_knowledge(given.home);
    });
    auto* confirm = kb->add_subcommand("confirm", "Vouch for entries as they now stand");
    confirm->add_option("ID", given.ids, "As `kb check` and `kb review` name them")->required();
    confirm->callback([&] { confirm_knowledge(given.home, given.ids); });
    auto* add = kb->add_subcommand("add", "Add an FAQ entry");
    add->add_option("QUESTION", given.ids, "Its wordings")->required();
    add->add_option("--answer", given.answer, "What customers get")->required();
    add->add_option("--valid-until", given.period.until, "Needed if it states money");
    add->callback([&] { teach(given.home, given.ids, given.answer, given.period.until); });
    app.add_subcommand("runs", "The drafting log")
        ->require_subcommand(1)
        ->add_subcommand("export", "Print it as JSON Lines, newest first")
        ->callback([&] { export_runs(given.home); });
}

void define_owner_chores(CLI::App& app, arguments& given) {
    const auto with_period = [&](CLI::App* command) {
        command->add_option("--from", given.period.from, "The first day, such as 2027-03-01");
        command->add_option("--until", given.period.until, "The last day; today by default");
        command->add_option("--channel", given.period.channel, "Only this channel");
        return command;
    };
    auto* report =
        with_period(app.add_subcommand("report", "Print a report as JSON, by default of the last 30 days"));
    report->add_option("NAME", given.target, "Which one")
        ->required()
        ->check(CLI::IsMember(names_of<report_kind>()));
    report->add_option("--team", given.period.team, "Only this team");
    report->add_option("--person", given.period.person, "Only this person");
    report->add_flag("--csv", given.as_csv, "For a spreadsheet");
    report->callback([&] { print_report(given.home, given.target, given.period, given.as_csv); });

    with_period(
        app.add_subcommand("digest", "Print who asked what today, with a model's summaries if one is set"))
        ->callback([&] { print_digest(given.home, given.period); });

    auto* copy =
        app.add_subcommand("copy", "Have the model write variants of a post or script; nothing is sent");
    copy->add_option("BRIEF", given.copy.brief,
                     "What it should say; standard input by default. With a price, it is printed whole");
    copy->add_option("--notes", given.copy.notes, "For the writer alone, such as the tone; never printed");
    copy->add_option("--kind", given.copy.kind, "What to write")
        ->check(CLI::IsMember(names_of<copy_kind>()))
        ->capture_default_str();
    copy->add_option("--count", given.copy.count, "How many, up to 20")->capture_default_str();
    copy->add_option("--channel", given.copy.channel, "Leave out knowledge for other channels");
    copy->callback([&] { write_copy(given.home, given.copy); });

    auto* wording = with_period(
        app.add_subcommand("wording", "Check a text's claims, figures and notices; fails if it finds any"));
    auto* file = wording->add_option("FILE", given.file, "Text, .docx or .xlsx; standard input by default");
    auto* sent =
        wording->add_flag("--sent", given.sent, "Check the period's sent messages instead")->excludes(file);
    wording->get_option("--from")->needs(sent);
    wording->get_option("--until")->needs(sent);
    wording->callback([&] { check_wording(given.home, given.file, given.sent, given.period); });
}

int run(int argc, char** argv) {
    arguments given;
    CLI::App app("Countersign: replies on WhatsApp and WeChat, each approved by a person.", "countersign");
    app.set_version_flag("--version", COUNTERSIGN_VERSION);
    app.add_option("-C", given.home, "The instance folder")->type_name("DIR")->capture_default_str();
    app.require_subcommand(1)->fallthrough();
    define_setup(app, given);
    define_servers(app, given);
    define_people(app, given);
    define_checks(app, given);
    define_safekeeping(app, given);
    define_knowledge(app, given);
    define_owner_chores(app, given);
    CLI11_PARSE(app, argc, argv);
    if (!std::cout.flush()) {
        throw std::runtime_error("cannot write to standard output");
    }
    return 0;
}

}  // namespace
}  // namespace countersign::cli

int main(int argc, char** argv) {
    // Whatever we create may hold secrets or customers' data.
    umask(S_IRWXG | S_IRWXO);
    std::ios::sync_with_stdio(false);
    try {
        spdlog::set_default_logger(spdlog::stderr_logger_mt("countersign"));
        spdlog::set_pattern("%Y-%m-%dT%H:%M:%S.%e%z %l: %v");
        return countersign::cli::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "countersign: " << error.what() << '\n';
        return 1;
    }
}
