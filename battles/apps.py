from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles import tasks
        from battles.records import update_records
        from battles.stories.panels import STORY
        from battles.stories.picture_slots import list_after_entry
        from battles.stories.private_photos import may_see_panel_photo
        from battles.wiring import battle_wiring
        from ledger.commands import install_commands
        from ledger.wiring import wiring

        install_commands("battles.commands")
        wiring.add_work(tasks.COMPUTE_BENNIES)
        wiring.add_work(tasks.SETTLE_RESULT)
        wiring.on_entry.append(update_records)
        wiring.on_entry.append(list_after_entry)
        battle_wiring.private_photos[STORY] = may_see_panel_photo
