from django.apps import AppConfig


class CampaignConfig(AppConfig):
    name = "campaign"
    verbose_name = "Rounds"

    def ready(self) -> None:
        from battles.stories.unattached import kept_by_undo
        from battles.victories import update_victories
        from battles.wiring import battle_wiring
        from campaign import tasks
        from campaign.core.rounds import begin_round_if_all_finished
        from campaign.deals.offers import list_after_undo
        from campaign.gm.undo_preview import differences
        from campaign.imports import hooks as imports
        from campaign.notices import hooks as notices
        from campaign.one_battle import hooks as one_battle
        from campaign.plans import hooks as plans
        from campaign.posts import hooks as posts
        from campaign.sharing.links import is_published
        from campaign.timetable import hooks as timetable
        from campaign.turns import hooks as turns
        from ledger.commands import install_commands
        from ledger.wiring import wiring

        install_commands("campaign.commands")
        wiring.add_work(tasks.OPEN_DEVELOPMENT)
        wiring.follow_ups.append(begin_round_if_all_finished)
        wiring.describe_changes.append(differences)
        wiring.describe_changes.append(kept_by_undo)
        wiring.on_entry.append(update_victories)  # before the notices, which may name the winner by them
        wiring.on_entry.append(list_after_undo)
        battle_wiring.is_published.append(is_published)
        # Plans first, so that after an outage a plan is tried before a deadline passes its turn.
        plans.install()
        one_battle.install()  # its part of a battle's page comes before the turn's
        turns.install()  # before the timetable and the notices, which read whose turn it is
        timetable.install()
        notices.install()
        posts.install()
        imports.install()
