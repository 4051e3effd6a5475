#include "Fakes.h"

using A = Attribute;

TEST(EveryPropertyReachesItsAttributeAndReturns) {
	Game G;
	const FakeRef Built = G.Build("Everything");
	FakeWidget &W = *Built;
	W["Art"].Values[A::CanvasOffsets] = {0, 0, 10, 10};
	W["Art"].Values[A::RenderTranslation] = {0, 99};
	W["Tinted"].Values[A::BrushTint] = {1, 1, 1, 0};
	W["Label"].Values[A::ColorAndOpacity] = {0.5, 0.25, 1, 1};
	W["Column"].Values[A::Visibility] = {1, 0, WBPSM_SELF_HIT_TEST_INVISIBLE};
	const auto Running = G.Start("Everything", Built);
	uint32_t Animated = 0;
	std::map<std::string, std::map<A, Numbers>> Before;
	for (int Part = 0; Part < wbpsm_info(Running->GetPack())->part_count; Part++) {
		const wbpsm_part &Each = wbpsm_info(Running->GetPack())->parts[Part];
		Animated |= Each.animated;
		Before[Each.name] = W[Each.name].Values;
		EXPECT(W[Each.name].Writes == 0);
	}
	EXPECT(Animated == (1u << WBPSM_PROPERTY_COUNT) - 1);
	EXPECT(G.Warnings.empty());

	wbpsm_go_to(Running->Use(), "All");
	const std::tuple<const char *, A, Numbers> Expected[] = {{"Art", A::RenderOpacity, {0.5}}, {"Art", A::RenderAngle, {30}},
		{"Art", A::RenderTranslation, {3, 99}}, {"Art", A::RenderScale, {2, 3}}, {"Art", A::RenderShear, {4, 5}},
		{"Art", A::RenderPivot, {0, 1}}, {"Art", A::ColorAndOpacity, {0.5, 0.25, 0.5, 1}}, {"Art", A::CanvasOffsets, {7, 8, 40, 50}},
		{"Tinted", A::BrushTint, {1, 1, 1, 1}}, {"Frame", A::BrushColor, {0, 1, 0, 1}}, {"Frame", A::ContentColor, {0, 0, 1, 1}},
		{"Frame", A::Visibility, {1, 0, 1}}, {"Go", A::BrushColor, {0.25, 0.25, 0.25, 1}}, {"Go", A::ContentColor, {0.25, 0.25, 0.25, 1}},
		{"Go", A::IsEnabled, {0}}, {"Label", A::ColorAndOpacity, {0.25, 0.25, 1, 1}}, {"Bar", A::Percent, {0.25}},
		{"Box", A::IsChecked, {1}}, {"Box", A::StyleTint, {1, 0, 0, 1}}, {"Blur", A::BlurStrength, {8}},
		{"Pages", A::ActiveWidgetIndex, {2}}, {"Scroll", A::ScrollOffset, {60}}, {"Column", A::Visibility, {0, 1}},
		{"Sizer", A::MinDesiredSize, {11, -1}}, {"Sizer", A::MaxDesiredSize, {-1, 90}}, {"Sizer", A::Size, {70, -1}},
		{"Sizer", A::SlotPadding, {1, 2, 3, 4}}};
	for (const auto &[Name, Which, Wanted] : Expected) {
		if (EXPECT(W[Name].Has(Which, Wanted))) {
			std::printf("  for attribute %d of %s\n", static_cast<int>(Which), Name);
		}
	}
	EXPECT(W.Has(A::ColorAndOpacity, {1, 0, 0, 1}));
	EXPECT(W["Label"].Shown == "Goodbye" && W["Art"].Shown == "/Game/Art/T_Coin");
	EXPECT(AssetsOf(Running->GetPack()) == Strings{"/Game/Art/T_Coin"});

	wbpsm_go_to(Running->Use(), "Idle");
	Before["Bar"][A::Percent] = NumbersOf(wbpsm_rest_value(Running->GetPack(), wbpsm_find_part(Running->GetPack(), "Bar"), WBPSM_PERCENT));
	for (const auto &[Name, Values] : Before) {
		if (EXPECT(W[Name].Values == Values && !W[Name].Shown)) {
			std::printf("  for %s\n", Name.c_str());
		}
	}
}

TEST(APanelThatStartsHiddenDoesNotBlockThePointerOnceShown) {
	Game G;
	const FakeRef W = G.Build("Everything");
	(*W)["Column"].Values[A::Visibility] = {0, 0};
	const auto Running = G.Start("Everything", W);
	wbpsm_go_to(Running->Use(), "All");
	wbpsm_go_to(Running->Use(), "Idle");
	EXPECT((*W)["Column"].Has(A::Visibility, {1, 0, WBPSM_SELF_HIT_TEST_INVISIBLE}));
}

TEST(AMissingWidgetIsReportedOnceAndAPastedSizeBoxIsUsed) {
	Game G;
	const FakeRef W = G.Build("Everything");
	W->Named.erase("Bar");
	(*W)["Box"].Values.erase(A::StyleTint);
	const FakeRef Box = W->Named["Art_Size"] = NewWidget("SizeBox");
	Box->Values[A::CanvasOffsets] = {};
	(*W)["Art"].Values.erase(A::CanvasOffsets);
	(*W)["Art"].Parent = Box.get();
	const auto Running = G.Start("Everything", W);
	wbpsm_go_to(Running->Use(), "All");
	EXPECT(std::count(G.Warnings.begin(), G.Warnings.end(), "Everything: There is no widget named Bar, so it is not animated.") == 1);
	EXPECT(std::count(G.Warnings.begin(), G.Warnings.end(), "Everything: UMG cannot show the Color of Box.") == 1);
	EXPECT(Box->Has(A::CanvasOffsets, {7, 8, 40, 50}));
}

TEST(NestedPartsAreFoundInUserWidgetsListsAndPastedTrees) {
	Game G;
	const FakeRef Nested = G.Build("Shop"), Pasted = G.Build("Shop", true);
	const auto First = G.Start("Shop", Nested), Second = G.Start("Shop", Pasted);
	wbpsm_go_to(First->Use(), "Sale");
	wbpsm_go_to(Second->Use(), "Sale");
	EXPECT((*Nested)["Card2"]["Title"].Has(A::RenderAngle, {10}) && (*Nested)["Card1"]["Title"].Has(A::RenderAngle, {0}));
	EXPECT((*Nested)["Shelf"]["2"]["Title"].Has(A::RenderAngle, {20}));
	EXPECT((*Pasted)["Card2__Title"].Has(A::RenderAngle, {10}) && (*Pasted)["Shelf__2__Title"].Has(A::RenderAngle, {20}));
	EXPECT(G.Warnings.empty());

	// The list scrolls, so another widget shows the second item, and the old one must not keep its pose.
	FakeWidget &Shelf = (*Nested)["Shelf"];
	const FakeRef Old = std::exchange(Shelf.Named["2"], Shelf.Named["1"]);
	Shelf.Named.erase("1");
	G.Run(0.1);
	EXPECT(Shelf["2"]["Title"].Has(A::RenderAngle, {20}) && (*Old)["Title"].Has(A::RenderAngle, {0}));
	EXPECT(G.Warnings.empty());
}

TEST(AFrameIsTheUserWidgetItselfAndMultipliesItsScale) {
	Game G;
	const FakeRef W = G.Build("Shop");
	const FakeRef Frame = (*W)["Card1"].Named["Frame"];
	(*W)["Card1"].Named.erase("Frame");
	(*W)["Card1"].Values[A::RenderScale] = {0.5, 0.5};
	const auto Running = G.Start("Shop", W);
	wbpsm_go_to(Running->Use({"Card1", "", {}}), "Hover");
	EXPECT((*W)["Card1"].Has(A::RenderScale, {1, 1}) && Frame->Writes == 0);
	Running->Close(true);
	EXPECT((*W)["Card1"].Has(A::RenderScale, {0.5, 0.5}));
}

TEST(ARootIsAnimatedWhereItsRestValueIs) {
	Game G;
	const FakeRef W = G.Build("Toast");
	(*W)["Root"].Values[A::RenderOpacity] = {0.3};
	const auto Running = G.Start("Toast", W);
	wbpsm_go_to(Running->Use(), "Gone");
	EXPECT(W->Has(A::RenderOpacity, {0}) && (*W)["Root"].Writes == 0);
}

TEST(TheWidgetsOwnAnimationPlaysBesideItsClip) {
	Game G;
	const FakeRef W = G.Build("Menu");
	const auto Running = G.Start("Menu", W);
	wbpsm_go_to(Running->Use(), "Turn");
	EXPECT(W->Log.empty());
	wbpsm_go_to(Running->Use(), "Intro");
	G.Run(0.5);
	EXPECT(Take(W->Log) == Strings{"play Intro forward from 0.0 at 1.0"});
	(*W)["Logo"].Values[A::RenderOpacity] = {0.9};
	Running->Reassert();
	EXPECT((*W)["Logo"].Has(A::RenderOpacity, {0.5}));
	G.Run(2);
	EXPECT(StateOf(Running) == "Idle" && W->Log.empty());

	wbpsm_go_to(Running->Use(), "Outro");
	G.Run(0.2);
	wbpsm_go_to(Running->Use(), "Pulse");
	G.Run(3.5);
	Running->SetPaused(true);
	wbpsm_go_to(Running->Use(), "Idle");
	EXPECT(Take(W->Log) ==
		Strings{
			"play Intro reverse from 0.0 at 2.0", "stop Intro", "play Intro ping-pong from 0.0 at 1.0", "speed Intro 0.0", "stop Intro"});
	// UMG rewinds an animation in the frame after it stops.
	const Numbers Left = (*W)["Logo"].Values[A::RenderOpacity];
	(*W)["Logo"].Values[A::RenderOpacity] = {0.77};
	G.Run(0.1);
	EXPECT((*W)["Logo"].Has(A::RenderOpacity, Left));
}

TEST(AnAnimationResumesWhereItsClipIs) {
	Game G;
	const FakeRef W = G.Build("Menu");
	const auto Running = G.Start("Menu", W);
	wbpsm_go_to(Running->Use(), "Pulse");
	G.Run(1.3);
	Running->SetShown(false);
	G.Run(5);
	Running->SetShown(true);
	G.Run(0.8);
	EXPECT(W->Log ==
		Strings{"play Intro ping-pong from 0.0 at 1.0", "stop Intro", "play Intro reverse from 0.3 at 1.0",
			"play Intro ping-pong from 0.0 at 1.0"});
}
