# 示例茶庄（虚构）的说话方式。请改成您自己的。
language: zh

phrases:
  zh:
    greeting: 您好，欢迎来到示例茶庄。请问有什么可以帮您？
