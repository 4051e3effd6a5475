// Packs on trees that differ from them: a Widget Blueprint's, a list with more items, and the one that Copy as UMG writes.
#include "Fakes.h"

using A = Attribute;

TEST(ABlueprintsPackFindsItsWidgets) {
	Game G;
	G.Publish("WBP_Screen");
	G.Publish("WBP_Card");
	const FakeRef Built = LoadWidget("WBP_Screen");
	FakeWidget &W = *Built;
	W["Offer"].Functions["OnHover"] = [](const auto &) { return true; };
	const auto Running = G.Start("WBP_Screen", Built), Offer = G.Start("WBP_Card", W.Named["Offer"]);
	wbpsm_go_to(Running->Use(), "Open");
	G.Screens->SetHovered({W["Offer"]["Title"].PathTo()});
	G.Run(0.5);
	EXPECT(W["Drawer"].Has(A::Size, {105, -1}) && W["Offer"]["Title"].Has(A::RenderOpacity, {0.75}));

	wbpsm_go_to(Running->Use(), "Sale");
	EXPECT(W["Offer"].Has(A::RenderAngle, {15}) && W["Offer"]["Back"].Writes == 0);
	EXPECT(W["Drawer"].Has(A::SlotPadding, {9}) && W["Drawer_Background"].Writes == 0);

	// The list makes its entries later, and each starts its own pack. The outer one still has the entry as a whole.
	const FakeRef Row = W["Shelf"].Named["2"] = LoadWidget("WBP_Card");
	const auto Entry = G.Start("WBP_Card", Row);
	G.Run(0.1);
	EXPECT(Row->Has(A::RenderOpacity, {0.25}) && G.Warnings.empty());
}

TEST(EachEntryOfALongListRunsItsOwnPackOnceAndIsRecycled) {
	Game G;
	const FakeRef W = G.Build("Shop");
	FakeWidget &Shelf = (*W)["Shelf"];
	int Hovers = 0;
	for (int Number = 1; Number <= 5; Number++) {
		const FakeRef Entry = Shelf.Named[std::to_string(Number)] = G.Build("Card");
		Entry->Parent = &Shelf;
		Entry->Functions["OnHover"] = [&](const auto &) { return ++Hovers > 0; };
	}
	const auto Outer = G.Start("Shop", W);
	std::map<std::string, std::shared_ptr<Screen>> Entries;
	for (const char *Number : {"1", "2", "3", "4", "5"}) {
		Entries[Number] = G.Start("Card", Shelf.Named[Number]);
	}
	G.Run(0.1);
	// The outer pack has a machine for the second entry too, but none for the fifth.
	for (const char *Number : {"2", "5"}) {
		Hovers = 0;
		G.Screens->SetHovered({Shelf[Number]["Title"].PathTo()});
		G.Run(1);
		EXPECT(Hovers == 1 && Shelf[Number]["Title"].Has(A::RenderOpacity, {0.5}) && StateOf(Outer, {"Shelf/2", "", {}}) == "Idle");
		Entries[Number]->Recycle();
		EXPECT(StateOf(Entries[Number]) == "Idle" && Shelf[Number]["Title"].Has(A::RenderOpacity, {1}));
	}

	Entries.clear();
	G.Run(0.1);
	G.Screens->SetHovered({Shelf["2"]["Title"].PathTo()});
	EXPECT(StateOf(Outer, {"Shelf/2", "", {}}) == "Hover" && G.Warnings.empty());
}

TEST(APastedWidgetsPackFindsItsHelpers) {
	Game G;
	G.Publish("Pasted");
	const FakeRef Built = LoadWidget("Pasted");
	FakeWidget &W = *Built;
	W.Functions["OnHover"] = [](const auto &) { return true; };
	const auto Running = G.Start("Pasted", Built);
	wbpsm_go_to(Running->Use(), "Sale");
	EXPECT(W["Banner"].Has(A::BrushColor, {1, 0, 0, 1}) && W["Banner"].Has(A::ContentColor, {1, 0, 0, 1}));
	EXPECT(W["Title"].Has(A::ColorAndOpacity, {1, 1, 1, 0.5}) && W["Title_Tint"].Writes == 0);
	EXPECT(W["Title_Size"].Has(A::Size, {90, 40}) && W["Title_Size"].Has(A::SlotPadding, {1, 2, 3, 4}));
	EXPECT(W["Pages_Background"].Has(A::ContentColor, {0, 1, 0, 1}) && W["Pages_Background"].Has(A::SlotPadding, {5, 6, 7, 8}));
	// The colour at rest is in the pasted style already.
	EXPECT(W["Field"].Has(A::StyleTint, {0.5, 1, 2, 1}) && W["Field"].Has(A::LetterTint, {0.5, 1, 2, 1}));
	EXPECT(W["Shelf__2__Title"].Has(A::RenderAngle, {20}));

	G.Screens->SetHovered({W["Card__Title"].PathTo()});
	EXPECT(W["Card__Frame"].Has(A::RenderScale, {2, 2}) && W["Card__Title"].Has(A::RenderOpacity, {0.5}));
	EXPECT(W["Shelf__1__Title"].Writes == 0 && G.Warnings.empty());
}
