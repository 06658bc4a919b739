from django.urls import path

from tablegames.armies.views import armies, builder

urlpatterns = [
    path("armies/", armies.my_armies, name="armies"),
    path("games/<slug:game>/armies/new/", armies.new_army, name="army-new"),
    path("armies/<int:id>/", builder.builder, name="army"),
    path("armies/<int:id>/sums/", builder.sums, name="army-sums"),
    path("armies/<int:id>/print/", armies.print_army, name="army-print"),
    path("armies/<int:id>/delete/", armies.delete_army, name="army-delete"),
    path("armies/cards/<int:id>/delete/", armies.forget_card, name="army-card-delete"),
    path("armies/shared/<slug:token>/", armies.shared, name="army-shared"),
    path("armies/shared/<slug:token>/print/", armies.print_shared, name="army-shared-print"),
]
