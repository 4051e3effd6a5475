#include "WbpsmPinFactory.h"

#include "EdGraphSchema_K2.h"
#include "Framework/MultiBox/MultiBoxBuilder.h"
#include "K2Node_CallFunction.h"
#include "K2Node_Knot.h"
#include "K2Node_Variable.h"
#include "K2Node_VariableSet.h"
#include "Kismet2/BlueprintEditorUtils.h"
#include "KismetPins/SGraphPinString.h"
#include "Textures/SlateIcon.h"
#include "UObject/Package.h"
#include "WbpAnimStateMachineDefinition.h"
#include "Widgets/Input/SComboButton.h"
#include "Widgets/SBoxPanel.h"

namespace {

bool IsPluginNode(const UEdGraphNode *Node) {
	const UK2Node_CallFunction *Call = Cast<UK2Node_CallFunction>(Node);
	const UFunction *Function = Call ? Call->GetTargetFunction() : nullptr;
	return Function && Function->GetPackage() == UWbpAnimStateMachineDefinition::StaticClass()->GetPackage();
}

// Follows the wires back from a node, through variables and reroute nodes, to the nodes that name a pack.
void FindPacks(UEdGraphNode *Node, TSet<UEdGraphNode *> &Visited, TArray<FName> &Packs) {
	if (Visited.Contains(Node)) {
		return;
	}
	Visited.Add(Node);
	const UK2Node_Variable *Variable = Cast<UK2Node_Variable>(Node);
	if (!Variable && !IsPluginNode(Node) && !Node->IsA<UK2Node_Knot>()) {
		return;
	}
	for (const UEdGraphPin *Pin : Node->Pins) {
		if (Pin->Direction != EGPD_Input || Pin->PinType.PinCategory == UEdGraphSchema_K2::PC_Exec) {
			continue;
		}
		if (const UWbpAnimStateMachineDefinition *Definition = Cast<UWbpAnimStateMachineDefinition>(Pin->DefaultObject)) {
			Packs.AddUnique(Definition->Pack);
		} else if (Pin->PinName == FName(TEXT("Pack"))) {
			Packs.AddUnique(FName(*Pin->DefaultValue));
		}
		for (const UEdGraphPin *Source : Pin->LinkedTo) {
			FindPacks(Source->GetOwningNode(), Visited, Packs);
		}
	}
	const UBlueprint *Blueprint = Variable ? FBlueprintEditorUtils::FindBlueprintForNode(Node) : nullptr;
	if (Blueprint) {
		TArray<UK2Node_VariableSet *> Setters;
		FBlueprintEditorUtils::GetAllNodesOfClass<UK2Node_VariableSet>(Blueprint, Setters);
		for (UK2Node_VariableSet *Setter : Setters) {
			if (Setter->GetVarName() == Variable->GetVarName()) {
				FindPacks(Setter, Visited, Packs);
			}
		}
	}
}

bool IsPackPin(const UEdGraphPin &Pin) { return Pin.PinName == FName(TEXT("Pack")); }

bool IsStatePin(const UEdGraphPin &Pin) {
	return Pin.PinName == FName(TEXT("State")) || Pin.PinName.ToString().EndsWith(TEXT("StateName"));
}

// The list is made when it opens, so it always shows the newest packs and wires.
class SWbpsmNamePin : public SGraphPinString {
  public:
	SLATE_BEGIN_ARGS(SWbpsmNamePin) {}
	SLATE_END_ARGS()

	void Construct(const FArguments &InArgs, UEdGraphPin *InPin) { SGraphPinString::Construct(SGraphPinString::FArguments(), InPin); }

  protected:
	virtual TSharedRef<SWidget> GetDefaultValueWidget() override {
		const TSharedRef<SHorizontalBox> Row = SNew(SHorizontalBox).Visibility(this, &SWbpsmNamePin::GetDefaultValueVisibility);
		Row->AddSlot().AutoWidth()[SGraphPinString::GetDefaultValueWidget()];
		Row->AddSlot().AutoWidth()[SNew(SComboButton).OnGetMenuContent(this, &SWbpsmNamePin::MakeMenu)];
		return Row;
	}

  private:
	TSharedRef<SWidget> MakeMenu() {
		FMenuBuilder Menu(/*bInShouldCloseWindowAfterMenuSelection=*/true, nullptr);
		if (IsPackPin(*GraphPinObj)) {
			AddSection(Menu, NSLOCTEXT("Wbpsm", "Packs", "Published from wbpsm"), UWbpAnimStateMachineDefinition::GetPackNames());
			return Menu.MakeWidget();
		}
		TSet<UEdGraphNode *> Visited;
		TArray<FName> Packs;
		FindPacks(GraphPinObj->GetOwningNode(), Visited, Packs);
		Packs.Remove(FName());
		// The machine comes from somewhere that cannot be followed, so it could run any pack.
		if (Packs.IsEmpty()) {
			for (const FString &Pack : UWbpAnimStateMachineDefinition::GetPackNames()) {
				Packs.Add(FName(*Pack));
			}
		}
		for (const FName &Pack : Packs) {
			AddSection(Menu, FText::FromName(Pack), UWbpAnimStateMachineDefinition::GetStateNames(Pack));
		}
		return Menu.MakeWidget();
	}

	void AddSection(FMenuBuilder &Menu, const FText &Heading, const TArray<FString> &Names) {
		Menu.BeginSection(NAME_None, Heading);
		for (const FString &Name : Names) {
			const FText Label = FText::FromString(Name);
			Menu.AddMenuEntry(
				Label, FText::GetEmpty(), FSlateIcon(), FUIAction(FExecuteAction::CreateSP(this, &SWbpsmNamePin::Choose, Label)));
		}
		Menu.EndSection();
	}

	void Choose(FText Name) { SetTypeInValue(Name, ETextCommit::OnEnter); }
};

} // namespace

TSharedPtr<SGraphPin> FWbpsmPinFactory::CreatePin(UEdGraphPin *Pin) const {
	const bool bIsNameInput = Pin && Pin->Direction == EGPD_Input && Pin->PinType.PinCategory == UEdGraphSchema_K2::PC_Name;
	if (bIsNameInput && (IsPackPin(*Pin) || IsStatePin(*Pin)) && IsPluginNode(Pin->GetOwningNodeUnchecked())) {
		return SNew(SWbpsmNamePin, Pin);
	}
	return nullptr;
}
