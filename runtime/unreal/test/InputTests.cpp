#include "Fakes.h"

#include "WbpsmSnapshot.h"

TEST(AButtonHoversPressesAndTakesTheFocus) {
	Game G;
	const FakeRef W = G.Build("Button"), Other = G.Build("Button");
	const auto Running = G.Start("Button", W), Second = G.Start("Button", Other);
	G.Screens->SetHovered({(*W)["Label"].PathTo()});
	G.Run(0.3);
	EXPECT(StateOf(Running) == "Hover" && StateOf(Second) == "Idle" && (*W)["Root"].Values[Attribute::RenderScale][0] > 1);
	G.Screens->PressHovered(0, true);
	G.Screens->PressFocused(0, false);
	G.Screens->PressHovered(1, false);
	G.Run(1);
	EXPECT(StateOf(Running) == "Pressed");
	G.Screens->PressHovered(0, false);
	G.Run(1);
	EXPECT(StateOf(Running) == "Hover");
	G.Screens->SetHovered({{}});
	G.Screens->SetFocused({{}, (*Other)["Background"].PathTo()});
	G.Run(1);
	EXPECT(StateOf(Running) == "Idle" && StateOf(Second) == "Focused");
	G.Screens->PressFocused(0, true);
	EXPECT(StateOf(Second) == "Focused");
	G.Screens->PressFocused(1, true);
	EXPECT(StateOf(Second) == "Pressed");
	Second->SetShown(false);
	Second->SetShown(true);
	G.Screens->SetFocused({});
	G.Run(1);
	EXPECT(StateOf(Second) == "Idle" && G.Warnings.empty());
}

TEST(ANestedWidgetGetsItsOwnPointerFunctionsAndFocus) {
	Game G;
	const FakeRef W = G.Build("Shop");
	Strings Heard;
	(*W)["Card2"].Functions["OnHover"] = [&](const auto &) { return Heard.push_back("function"), true; };
	G.OnEvent = [&](const wbpsm_event &Event) {
		for (const char *Instance : {"", "Card1", "Card2"}) {
			if ((Event.kind == WBPSM_EFFECT_PLAYED || Event.kind == WBPSM_STATE_ENTERED) && Hears({Instance, "", {}}, Event)) {
				Heard.push_back(std::string(Instance) + ":" + (*Event.name ? Event.name : Event.state));
			}
		}
	};
	const auto Running = G.Start("Shop", W);
	Heard.clear();
	G.Screens->SetHovered({(*W)["Card2"]["Title"].PathTo()});
	EXPECT(Heard == Strings{"function", ":Tick", "Card2:Tick", "Card2:Hover"});
	EXPECT(StateOf(Running, {"Card1", "", {}}) == "Idle");
	G.Screens->SetFocused({(*W)["Card1"]["Button"].PathTo()});
	EXPECT(std::string(wbpsm_focused_part(Running->Use().GetScreen())) == "Card1");
}

TEST(ConditionsGuardsAndFunctionsAreFoundByName) {
	Game G;
	const FakeRef W = G.Build("Menu");
	double Purse = 10;
	W->Functions["CanAfford"] = [&](const auto &Given) { return Given.at(0).Name == "Price" && Given[0].Content.Number <= Purse; };
	W->Functions["TransitionGuard"] = [](const auto &Given) { return Given.at(1).Content.Text != "Outro"; };
	W->Functions["OnIntro"] = [](const auto &) { return true; };
	G.Forbidden = "Pulse";
	const auto Running = G.Start("Menu", W);
	EXPECT(Running->AvailableStates({}) == Strings{"Intro", "Turn", "Modal", "Choose"});
	Purse = 30;
	EXPECT(wbpsm_go_to(Running->Use(), "Intro") == WBPSM_TAKEN && wbpsm_go_to(Running->Use(), "Buy") == WBPSM_TAKEN);
	EXPECT(G.Warnings == Strings{"Menu: The widget has no function named Missing."});
}

TEST(AWaitEndsInEachOfItsWays) {
	using Phase = Wait::Phase;
	Game G;
	const FakeRef W = G.Build("Menu");
	const auto Running = G.Start("Menu", W);
	const auto Intro = Running->RequestAndWait({}, {"Intro"});
	G.Run(0.9);
	EXPECT(!Intro->HasEnded());
	G.Run(0.1);
	EXPECT(Intro->GetPhase() == Phase::Finished);
	EXPECT(Running->RequestAndWait({}, {"Nowhere"})->GetPhase() == Phase::Refused);
	EXPECT(Running->RequestAndWait({"Nobody", "", {}}, {"Intro"})->GetPhase() == Phase::Refused);
	const auto Routed = Running->RequestAndWait({}, {"Choose"});
	EXPECT(Routed->GetPhase() == Phase::Playing);

	std::shared_ptr<const Wait> Taken, Refused;
	W->Functions["OnIntro"] = [&](const auto &) {
		wbpsm_go_to(Running->Use(), "Modal");
		Refused = Running->RequestAndWait({}, {"Nowhere"});
		Taken = Running->RequestAndWait({}, {"Outro"});
		return true;
	};
	wbpsm_go_to(Running->Use(), "Intro");
	EXPECT(Routed->GetPhase() == Phase::Interrupted && Refused->GetPhase() == Phase::Refused && Taken->GetPhase() == Phase::Playing);
	Running->Close(false);
	EXPECT(Taken->GetPhase() == Phase::Interrupted);
}

TEST(AGroupWaitsForTheTrackThatIsAddressed) {
	Game G;
	const auto Running = G.Start("Both", G.Build("Both"));
	const auto Second = Running->RequestAndWait({"", "second", {}}, {"Gone"});
	G.Run(0.5);
	const auto Any = Running->RequestAndWait({}, {"Gone"});
	G.Run(0.5);
	EXPECT(Second->GetPhase() == Wait::Phase::Finished && Any->GetPhase() == Wait::Phase::Playing);
}

TEST(ActionsAndGameplayEventsMakeRequests) {
	Game G;
	const auto Running = G.Start("Menu", G.Build("Menu"));
	Running->BindAction({}, "IA_Back", WBPSM_COMPLETED, {"Turn"});
	EXPECT(G.Actions == Strings{"/Game/Input/IA_Back.IA_Back"});
	Running->InputAction(G.Actions[0], WBPSM_STARTED);
	EXPECT(StateOf(Running) == "Outro");
	Running->InputAction(G.Actions[0], WBPSM_COMPLETED);
	EXPECT(StateOf(Running) == "Turn");
	Running->BindGameplayEvent({}, "Hit.Fire", {"Modal"});
	Running->BindGameplayEvent({}, "Hit.Fire", {"Modal"});
	EXPECT(Running->GameplayEvent({}, "Hit.Fireball") == 1 && StateOf(Running) == "Pulse");
	EXPECT(Running->GameplayEvent({}, "hit.fire.big") == 2 && StateOf(Running) == "Modal");
	Running->SetShown(false);
	EXPECT(G.Actions.empty());
}

TEST(AMappingContextLastsWhileAnyScreenOrTheGameWantsIt) {
	Game G;
	auto First = G.Start("Menu", G.Build("Menu"));
	const auto Second = G.Start("Menu", G.Build("Menu"));
	wbpsm_go_to(First->Use(), "Modal");
	wbpsm_go_to(Second->Use(), "Modal");
	First.reset();
	EXPECT(G.Mapped == std::map<std::string, int>{{"IMC_Menu", 3}});
	Second->SetShown(false);
	EXPECT(G.Mapped.empty());
	G.Mapped["IMC_Menu"] = 9;
	Second->SetShown(true, G.Input);
	wbpsm_stop(Second->Use());
	EXPECT(G.Mapped == std::map<std::string, int>{{"IMC_Menu", 9}});
}

TEST(ActivationFollowsTheWidget) {
	Game G;
	const FakeRef W = G.Build("Menu");
	W->Activated = true;
	const auto Running = G.Start("Menu", W);
	EXPECT(StateOf(Running) == "Modal");
	Running->Recycle();
	EXPECT(StateOf(Running) == "Modal");
	Running->BindActivation({}, std::array<Request, 2>{Request{"Outro"}, Request{"Turn"}});
	EXPECT(StateOf(Running) == "Turn");
	W->Activated = false;
	Running->CheckActivation();
	Running->SetActivated(0, false);
	EXPECT(StateOf(Running) == "Outro" && wbpsm_blocked_count(Running->Use()) == 0);
}

TEST(ViewModelsAreSyncedBothWays) {
	Game G;
	const FakeRef W = G.Build("Menu");
	W->Fields = {{"Purse.Gold", {WBPSM_INT, 5, ""}}, {"Purse.IsOpen", {WBPSM_BOOL, 1, ""}}};
	const auto Running = G.Start("Menu", W);
	EXPECT((*W)["Gold"].Shown == "5 gold" && wbpsm_get(Running->Use(), "IsOpen").number == 1);
	G.Run(1);
	W->Fields["Purse.Gold"].Number = 70;
	G.Run(0.1);
	EXPECT((*W)["Gold"].Shown == "70 gold");
	wbpsm_set(Running->Use(), "IsOpen", wbpsm_bool(false));
	G.Run(0.1);
	EXPECT(W->Fields["Purse.IsOpen"].Number == 0);
}

TEST(ASnapshotMovesToAnotherScreen) {
	Game G;
	auto First = G.Start("Shop", G.Build("Shop"));
	const Address Card{"Shelf/2", "", {}};
	wbpsm_go_to(First->Use(), "Sale");
	wbpsm_set(First->Use(Card), "Price", wbpsm_number(12));
	wbpsm_set(First->Use(), "Seller", {WBPSM_OBJECT, 0, "/Game/Smith.Smith"});
	const Snapshot Saved = SaveSnapshot(First->Use());
	First.reset();
	const auto Second = G.Start("Shop", G.Build("Shop"));
	EXPECT(RestoreSnapshot(Second->Use(), Saved) && StateOf(Second) == "Sale" && wbpsm_get(Second->Use(Card), "Price").number == 12);
	EXPECT(Value::From(wbpsm_get(Second->Use(), "Seller")).Equals({WBPSM_OBJECT, 0, "/Game/Smith.Smith"}));
}

TEST(ReferencesBecomeAssets) {
	const char *const Cases[][3] = {{"/Game/In/IA_Go.IA_Go", "/Game/In/IA_Go", "IA_Go"}, {"/Game/T_Coin", "/Game/T_Coin", "T_Coin"},
		{"/Script/Engine.Texture2D'/Game/T_Sky.T_Sky'", "/Game/T_Sky", "T_Sky"}, {"IA_Go", "", "IA_Go"},
		{"../art.v2/gold coin.png", "", "gold_coin"}, {"", "", ""}, {"'", "", "_"}};
	for (const auto &Case : Cases) {
		EXPECT(ParseAsset(Case[0]).Package == Case[1] && ParseAsset(Case[0]).Name == Case[2]);
	}
}
