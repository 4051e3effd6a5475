using UnrealBuildTool;

public class WbpsmEditor : ModuleRules
{
	public WbpsmEditor(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		PrivateDependencyModuleNames.AddRange(new[] {
			"BlueprintGraph", "Core", "CoreUObject", "Engine", "GraphEditor", "InputCore", "Slate", "SlateCore", "UnrealEd", "WbpsmRuntime"
		});
	}
}
